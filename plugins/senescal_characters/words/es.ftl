plugin-characters = Personajes
help-job-create =
    🦇 *Crear personaje*
    `/crear`
help-job-character =
    📜 *Tu personaje*
    `/crear` te guía paso a paso, en privado.
    `/ficha nueva` te da una ficha para rellenar.
    `/ficha importar` lee la que ya tienes, pegada o adjunta.
    `/ficha` la muestra, y `/ficha Sigilo 2` la cambia.
    `/ficha revisar` comprueba el reparto de puntos.
    `/estado`: tu salud, tu sangre y tu Voluntad.
    `/equipo +1 antorcha` apunta lo que llevas.
    `/ausente`, si vas a faltar; `/resumen`, cuando vuelvas.
help-verbs-ficha = personaje, pj, hoja
help-verbs-fichas = personajes, jugadores, pnjs
help-verbs-estado = vida, heridas
first-step-characters = Cada jugador crea su personaje con `/crear` o `/ficha nueva`, o trae el suyo con `/ficha importar`.
option-pnj = Si las salas ven los rasgos, la absorción y la sangre de los PNJ.
help-ficha =
    Crea, muestra o edita tu ficha.
    También: `importar`, `exportar`, `texto`, `imagen`, `revisar`, `usar Nombre`, `borrar Nombre`, `renombrar Nombre a Otro` y `ceder Nombre a persona`.
    Especialidades: `Pelea 3 (garras)`. Rasgos propios: `Herbolaria 2`, `Disciplina Valeren 1`. También `Mérito Ambidiestro 1` y `Defecto Pesadillas 1`. Las `Notas` solo se muestran en privado.
help-fichas = Muestra los personajes de la mesa.
help-pnj =
    Crea uno o varios PNJ.
    Si lo creas en privado, los jugadores no sabrán de él hasta que lo uses en una sala. También `/pnj importar`.
help-como = Da una orden en nombre de un personaje tuyo. Quien narra puede hacerlo con cualquiera.
help-estado = Muestra la salud, la sangre y la Fuerza de Voluntad.
help-salud =
    Marca o borra heridas, sin absorción.
    `/salud Nombre muerto` marca una muerte, y `/salud Nombre revivir` la anula.

## Nombres

someone = Alguien
no-character = Aún no tienes personaje. Créalo con `/crear` o `/ficha nueva`, o tira sin ficha: `/tirar 5`.
no-character-as-narrator = ¿Con qué personaje? Usa `/como Nombre` delante de la orden, o crea uno con `/pnj` o `/ficha nueva`.
not-your-character = { $name } no es tu personaje.
use-como = { $name } no es tu personaje. Para actuar con él, usa `/como`.
unknown-character = No encuentro a ese personaje. Los tienes en `/fichas`.
name-missing = Falta el nombre del personaje. Los tienes en `/fichas`.
name-taken = El nombre «{ $name }» no está libre en esta mesa. Elige otro.
bad-name = «{ $name }» no sirve como nombre: debe empezar por una letra, no llevar comas ni dos puntos y no ser una palabra clave.
name-too-long = Un nombre no puede pasar de { $limit } letras ni de { $words } palabras.
too-many-characters = Una mesa no puede tener más de { $limit } personajes. Borra alguno con `/ficha borrar`.

## Rasgos

unknown-trait = No conozco el rasgo «{ $name }». Si es un comentario, ponlo tras `#`.
near-trait = No conozco «{ $name }». ¿Querías decir { $near }?
which-trait = «{ $name }» puede ser: { $names }.
own-trait-hint = Si es un rasgo propio, escribe `Rasgo { $name }` y sus puntos.
blood-in-quarters = La sangre se cuenta en cuartos de punto: 1/4, 0,5, 3…

## Fichas

template-intro = Copia esto, pon tu nombre y tus puntos, y envíalo:
template =
    /ficha nueva Nombre: generación 12
    Fuerza 1, Destreza 1, Resistencia 1
    Carisma 1, Manipulación 1, Apariencia 1
    Percepción 1, Inteligencia 1, Astucia 1
    Alerta 0, Atletismo 0, Pelea 0, Pelea con Armas 0, Sigilo 0
    Conciencia 1, Autocontrol 1, Coraje 1
    FdV 5, Humanidad 7
template-more = Añade tus demás Habilidades y Disciplinas, y si quieres `Clan Brujah`, `Arma espada` o `Armadura brunia`. ¿Ya tienes ficha? Pégala o adjúntala con `/ficha importar`. ¿Prefieres ir paso a paso? Usa `/crear`.
sheet-needs-name = Empieza por el nombre de tu personaje: `/ficha nueva Yodok: Fuerza 3, Pelea 2`.
sheet-created = 📜 { $name } ({ $kind }) entra en juego como personaje de { $player }. Mira su `/ficha` o prueba `/tirar destreza+atletismo`.
own-traits-noted = Rasgos propios: { $names }.
humanity-reminder = Falta su Humanidad, que se elige antes de jugar: `/ficha Humanidad 7`.
equipment-renamed = Apunto «{ $written }» como { $name }, que es su nombre en esta mesa.
above-generation = ⚠️ Por encima del máximo de su Generación ({ $maximum }): { $names }.
entry-unclear = No entiendo «{ $entry }». Pon cada rasgo con sus puntos, entre comas: `Fuerza 3, Pelea 2, Arma daga`.
rated-twice = { $name } aparece con { $first } y con { $second }. Deja solo uno.
said-twice = «{ $entry }» contradice algo que ya has puesto. Deja solo uno.
out-of-range = { $name } va de { $low } a { $high }.
over-the-maximum = { $name } pasa de su máximo.
only-ghouls-hold-vitae = Solo un ghoul puede llevar vitae aparte de su sangre.
text-too-long = Ese texto pasa del límite de { $limit } caracteres.
too-many-own-traits = Una ficha no puede tener más de { $limit } rasgos propios.
specialty-without-trait = { $name } necesita puntos para tener especialidad.
only-narrator-sets-current = La sangre y la Fuerza de Voluntad actuales solo las fija quien narra. Para gastarlas: `/sangre -1`, `/fdv -1`.
humanity-is-told = La Humanidad cambia por lo que pasa en la historia: `/humanidad 6 # motivo`.
sheet-unchanged = La ficha de { $name } ya decía eso.
sheet-changed = su ficha cambia.
notes-in-a-room = 🤫 La sala ha leído esas notas. Si son secretas, escríbemelas en privado.
notes-replaced = 📝 Las notas de { $name } decían antes: { $notes }
own-trait-entry = Rasgo { $name }
entry-leave-out = Sin «{ $entry }»
listed-needs-points = A «{ $entry }» le faltan sus puntos, sin signo: `Mérito Ambidiestro 1`, `Defecto Pesadillas 1`.
too-many-listed = Una ficha admite hasta { $limit } Méritos, y otros tantos Defectos y sendas.
review-title = 🔎 { $name }, frente a los puntos iniciales:
review-costs = { $count ->
        [one] 1 gratuito
       *[other] { $count } gratuitos
    }
review-freebies = Puntos gratuitos: { $spent } de { $allowed }
review-flaws = + { $count } por Defectos
review-over = ⚠️ Se pasa por { $count }.
review-within = { $count ->
        [0] ✅ La ficha es válida.
        [one] ✅ La ficha es válida, y le queda 1 punto gratuito.
       *[other] ✅ La ficha es válida, y le quedan { $count } puntos gratuitos.
    }
review-unspent = Puntos iniciales sin repartir: { $count }.
review-not-a-vampire = Estos puntos son los de un vampiro.
review-road = ⚠️ Las Virtudes del { $road } son { $first }, { $second } y Coraje.
notes-changed = notas guardadas
npc-sheet-hidden = La ficha de un PNJ solo la ve quien narra.
now-playing = 🎭 { $player } juega ahora con { $name }.
sheet-deleted = 🗑️ Se borra la ficha de { $name }. Si ha sido un error: `/deshacer`.
sheet-renamed = ✏️ { $before } pasa a llamarse { $name }.
sheet-given = 🎭 { $name } pasa a manos de { $player }.
sheet-now-npc = 🎭 { $name } pasa a ser un PNJ.
npcs-are = PNJ: { $names }
no-sheets = Aún no hay personajes. Crea el tuyo con `/crear` o `/ficha nueva`.
npc-created =
    { $count ->
        [one] 👤 Nuevo PNJ: { $name }
       *[other] 👥 { $count } PNJ nuevos: { $name }
    }
npc-blank = { $count ->
        [one] Su ficha está en blanco.
       *[other] Sus fichas están en blanco.
    } Hay fichas ya hechas en `/plantillas`.
npc-unknown-yet = Es secreto hasta que lo des a conocer con `/revelar`, o escribas su nombre completo en una orden en la sala.
list-of-nobody = En este canal no hay personajes de jugadores. Nómbralos: los tienes en `/fichas`.
list-too-many-files = Serían { $count } archivos, y mando { $limit } como mucho de una vez. Nombra a menos personajes.
help-plantillas =
    Muestra las fichas ya hechas con las que crear un PNJ.
    Con `guardar`, un PNJ pasa a ser plantilla de esta mesa; con `borrar`, deja de serlo.
stock-list =
    📋 Plantillas: { $names }.
    Para usar una: `/pnj 3 Centinela: plantilla guardia`. Para verla: `/plantilla guardia`.
stock-own = 📋 De esta mesa: { $names }.
stock-unknown = No hay ninguna plantilla «{ $name }». Las tienes en `/plantillas`.
stock-near = No hay ninguna plantilla «{ $name }». ¿Querías decir «{ $near }»? Las tienes en `/plantillas`.
stock-not-own = Esta mesa no ha guardado ninguna plantilla «{ $name }». Las tienes en `/plantillas`.
stock-kept = 📋 Plantilla guardada: { $name }
stock-replaced = 📋 Plantilla sustituida: { $name }. Si ha sido un error: `/deshacer`.
stock-dropped = 🗑️ Plantilla borrada: { $name }
stock-offer = Usar la plantilla { $name }
stock-too-late = Esa ficha ya no está en blanco. Cámbiala con `/ficha`.
stock-filled =
    { $count ->
        [one] 📋 { $name } ya tiene la ficha de su plantilla.
       *[other] 📋 Ya tienen la ficha de su plantilla: { $name }.
    }
as-passed-over = { $count ->
        [one] Ahora no puede: { $names }.
       *[other] Ahora no pueden: { $names }.
    }
kind-vampire = { $generation }.ª generación
kind-ghoul = ghoul
kind-mortal = mortal
kind-exceptional = mortal excepcional
section-physical = Físicos
section-social = Sociales
section-mental = Mentales
section-talents = Talentos
section-skills = Técnicas
section-knowledges = Conocimientos
section-disciplines = Disciplinas
section-backgrounds = Trasfondos
section-virtues = Virtudes
section-other = Otros rasgos
section-paths = Sendas
section-merits = Méritos
section-gear = Equipo
section-flaws = Defectos
section-high-abilities = Habilidades por encima de 3
section-willpower = FdV por encima del Coraje
label-paths = Senda
label-merits = Mérito
label-flaws = Defecto
label-clan = Clan
label-nature = Naturaleza
label-demeanor = Conducta
label-concept = Concepto
label-sire = Sire
label-road = Camino
label-notes = Notas
label-weapon = Arma
label-armour = Armadura
label-shield = Escudo
shield-borne = sí
label-wake = Despertar
label-experience = Experiencia
label-generation = Generación
label-health = Salud
label-wounds = Heridas
label-specialties = El número de especialidades
label-blood = Sangre
label-vitae = Vitae
label-willpower = FdV actual

## Salud

status-blood = 🩸 { $held }/{ $pool }
status-vitae = vitae { $held }
status-willpower = FdV { $held }/{ $pool }
wound-level = { $level ->
       *[0] sin heridas
        [1] Magullado
        [2] Lastimado
        [3] Lesionado
        [4] Herido
        [5] Malherido
        [6] Tullido
        [7] Incapacitado
    }
condition-final-death = Muerte Definitiva
condition-dead = ha muerto
condition-torpor = en torpor
condition-dying = se está muriendo
condition-needs_care = necesita cuidados
levels-bashing = { $count ->
        [one] 1 contundente
       *[other] { $count } contundentes
    }
levels-lethal = { $count ->
        [one] 1 letal
       *[other] { $count } letales
    }
levels-aggravated = { $count ->
        [one] 1 agravado
       *[other] { $count } agravados
    }
no-wounds = { $name } no tiene heridas.
no-such-wounds = { $name } no tiene heridas de ese tipo.
not-dead = { $name } no ha muerto.
revived = ✨ { $name } al final no ha muerto: { $health }
cannot-act = { $name } no puede actuar: { $health }.
a-character = personaje
some-characters = personajes
a-trait = rasgo
some-traits = rasgos
a-damage-kind = tipo de daño
a-sheet = nombre: rasgos
a-command = orden
nobody-called = No encuentro a «{ $name }». Los personajes están en `/fichas`.
npc-hint = Un PNJ se crea con su nombre y sus rasgos: `/pnj Guardia: mortal, Fuerza 2`. Varios: `/pnj 3 Guardia: mortal`.
give-to-whom = ¿A quién? `/ficha ceder Yodok a ana`, o `a pnj`.
already-dead = { $name } ya ha muerto.
as-speech = Eso no es una orden. Para hablar por un personaje, pon `dice:` delante.
hidden-renamed = 🙈 Tu PNJ oculto { $former } pasa a llamarse { $name }, porque su nombre se usa ahora a la vista.
batch-of-two = { $first } y { $last }
batch = { $stem }, del { $first } al { $last }
label-weakness = Debilidad
section-rituals = Rituales
label-rituals = Ritual
option-fichas = Si un jugador cambia libremente los puntos de su ficha, o necesita el visto bueno de quien narra.
edit-awaits = Los puntos de { $name } siguen como estaban hasta que quien narra lo apruebe.
edit-question = { $who }, ¿apruebas el cambio?
edit-waits = ✏️ Falta aprobar un cambio en la ficha de { $name }.
edit-approved = ✏️ Cambio aprobado. { $name }: { $edits }
edit-declined = ✏️ Cambio rechazado: la ficha de { $name } se queda como estaba.
edit-none = La ficha de { $name } no tiene ningún cambio pendiente.
