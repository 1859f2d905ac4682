plugin-resources = Recursos
help-job-blood =
    🩸 *Usar la sangre*
    `/sangre` dice cuánta te queda, y `/sangre -1` la gasta.
    `/cazar` busca una presa, y `/beber 3` bebe de un humano.
    `/curar 2` cierra dos heridas.
    `/aumentar fuerza 2` dura toda la escena.
    `/poderes` muestra los tuyos, y `/poder` usa uno.
help-verbs-beber = chupar, alimentarse, alimentarme, comer, succionar, drenar
help-verbs-curar = sanar, curarse, curarme, regenerar
help-verbs-aumentar = potenciar, subir
help-verbs-px = experiencia, exp
help-verbs-torpor = letargo
help-verbs-sangre = vitae
help-sangre =
    Muestra o gasta sangre.
    Quien narra puede darla: `/sangre Nombre +2`.
help-despertar = Despierta esta noche: cuesta sangre y devuelve 1 de FdV.
help-noche =
    Empieza una noche: cierra las escenas y despierta a los personajes.
    Con `+7` pasan siete; si añades `saciados`, despertar no cuesta sangre.
help-escena = Termina la escena de este canal, con su combate y sus aumentos. Con un título, empieza otra.
help-curar =
    Cura heridas contundentes o letales, a 1 de sangre cada una.
    En combate, o con `tirada`, hay que sacar Resistencia + Supervivencia a dificultad 8.
help-aumentar = Sube un Atributo Físico hasta el final de la escena, a 1 de sangre por punto.
help-disciplina = Gasta la sangre que cuesta un poder, según su nivel.
help-mascarada = Gasta sangre para parecer mortal hasta el final de la escena.
help-beber =
    Bebe de un personaje, un humano, un animal o sangre almacenada.
    Sin cantidad, apura al animal o toma lo que no hace daño.
help-alimentar = Da tu sangre a un vampiro, o a un mortal, que se vuelve ghoul.
help-abrazar = Convierte en vampiro a un mortal desangrado.
help-fdv =
    Muestra o gasta Fuerza de Voluntad.
    Quien narra da 1 o 2 puntos por interpretar la Naturaleza o la Conducta.
help-torpor = Hace caer en torpor, o despertar de él con `fin`.
help-humanidad =
    Muestra o cambia tu Humanidad, con un motivo tras `#`.
    Quien narra puede `objetar` o proponer otro número, que se toma con `aceptar`. Si dudáis los dos, `tirar`.
help-px = Muestra, concede o gasta experiencia. `subir` compra un punto al precio del libro.

numbers-hidden = eso solo lo ve quien narra, en privado.
not-oneself = Tiene que ser otro personaje.
too-late = { $name } ha muerto. Quien narra puede anular una muerte con `/salud Nombre revivir`.
only-vampires = Eso es cosa de vampiros, y { $name } no lo es.
mortals-have-no-vitae = { $name } es mortal: no tiene vitae que gastar.

## Sangre

blood-short = { $name } no tiene sangre suficiente{ $numbers }. Se recupera con `/beber`.
vitae-short = { $name } no tiene vitae suficiente{ $numbers }. Un vampiro puede dársela con `/alimentar`.
blood-short-by = (necesita { $needed } y tiene { $held })
blood-spent = { $name } gasta sangre
blood-gained = { $name } recupera sangre
blood-lost = { $name } pierde sangre: { $health }
drink-instead = La sangre solo se recupera bebiendo: `/beber de humano`.
pool-full = A { $name } no le cabe más sangre.
boost-only-physical = La sangre solo aumenta Fuerza, Destreza y Resistencia. Lo demás se compra con experiencia: `/px subir { $trait }`.
boost-too-high = { $trait } pasaría del tope de su Generación{ $ceiling }.
boosted = 💪 { $name } sube su { $trait }{ $rating } durante la escena
up-to = a { $rating }
not-a-discipline = { $trait } no es una Disciplina. Si es una propia, anótala así: `/ficha Disciplina Valeren 2`.
power-too-high = { $name } no llega a { $trait } { $level }.
power-used = ✨ { $name } usa { $power }
masked = 🎭 { $name } parece mortal hasta el final de la escena
already-masked = { $name } ya parece mortal en esta escena: no gasta más.
status-masked = 🎭 parece mortal
aggravated-stays = La sangre no cura el daño agravado. Quien narra lo borra con `/salud`, o permite `/reposar` con `/regla agravado reposo`.
heal-no-dice = En combate, curarse pide una tirada de Resistencia + Supervivencia, y a { $name } no le quedan dados. Fuera de combate no se tira.
heal-unhurt = { $name } no tiene heridas que curar.
heal-only-aggravated = { $name } solo tiene heridas agravadas, y esas no se curan así.
nothing-to-heal = { $name } no tiene heridas de ese tipo.
heal-failed = { $name } no logra curarse, y la sangre se pierde
healed = 🩹 { $name } se cura{ $what }: { $health }

## Beber y dar de beber

drank = 🍷 { $name } bebe { $source }
drained-already = A { $name } no le queda sangre.
no-safe-drink = { $name } ya no puede dar sangre sin peligro. Si sigues, di cuánta: `/beber 1 de { $plain }`.
no-more-fits = No cabe más.
no-more-left = No había más.
narrator-orders-that = Solo quien narra puede ordenar eso sobre { $name }, con `/como`.
hungry = { $name } tiene hambre y la Bestia pide más. Para detenerse, { $virtue }: `/tirar { $typed }`.
beast-unsated = Devuelve las fuerzas, pero no sacia a la Bestia.
vessel-is-unharmed = La presa no sufre daño.
vessel-is-needs_care = La presa necesita cuidados.
vessel-is-dying = La presa no sobrevivirá.
vessel-rat = de una rata
vessel-bird = de un pájaro
vessel-cat = de un gato
vessel-dog = de un perro
vessel-sheep = de una oveja
vessel-pig = de un cerdo
vessel-horse = de un caballo
vessel-cow = de una vaca
vessel-ox = de un buey
vessel-werewolf = de un hombre lobo
vessel-human = de un humano
vessel-stored = sangre almacenada
vessel-character = de { $name }
feed-too-little = Alimentar cuesta al menos 1 punto de sangre.
fed = 🍷 { $name } da su sangre a { $other }
now-a-ghoul = { $name } es ahora un ghoul
embrace-too-little = El Abrazo exige al menos { $least } puntos de sangre.
already-a-vampire = { $name } ya es un vampiro.
drain-first = Antes hay que dejar sin sangre a { $name }: `/beber 10 de { $plain }`. Lo que no te quepa lo derrama quien narra con `/sangre { $plain } -10`.
embraced = 🦇 { $name } concede el Abrazo a { $other }

## Noches y escenas

woke = 🌘 { $name } despierta
woke-at-first = 🌘 { $name } despierta las primeras noches
cannot-wake = ⚰️ { $name } no tiene sangre para despertar{ $numbers }. Cuando la tenga: `/despertar`.
awake-already = { $name } ya ha despertado esta noche. La siguiente la empieza quien narra con `/noche`.
night-title = 🌙 *Noche { $number }*
scene-title = 🎬 *Cambio de escena*
scene-titled = 🎬 *{ $title }*
bled-out = ⚰️ { $name } muere por la sangre perdida.
effects-fade = Con la escena se acaban los efectos de la sangre en { $names }.

## Fuerza de Voluntad

willpower-short = { $name } no tiene Fuerza de Voluntad suficiente{ $left }
willpower-spent = 🔥 { $name } gasta { $count } de Fuerza de Voluntad
willpower-is-awarded = La Fuerza de Voluntad se recupera al despertar, o cuando la concede quien narra.
award-too-high = La Naturaleza o la Conducta dan 1 o 2 puntos. Para devolverla toda, `/trama`.
willpower-awarded = 🔥 { $name } gana { $count } de Fuerza de Voluntad
at-maximum = (no pasa de su máximo)
not-in-torpor = { $name } no está en torpor.
in-torpor-already = { $name } ya está en torpor. Para que despierte, añade `fin`.
torpor-began = ⚰️ { $name } cae en torpor.
torpor-ended = 🌘 { $name } sale del torpor: { $health }

## Humanidad y experiencia

humanity-not-chosen = { $name } aún no tiene Humanidad. Elígela primero: `/humanidad 7`.
humanity-needs-reason = Cuenta por qué cambia, para la crónica: repite la orden y acábala con `# motivo`.
humanity-any-road = Humanidad
humanity-set = 🕯️ { $name } cambia su { $road }{ $change }
humanity-holds = 🕯️ { $name } se mantiene (necesitaba { $count }).
humanity-slips = 🕯️ { $name } degenera (necesitaba { $count }). Su { $road } no cambia sin más: decididlo con `/humanidad`.
humanity-not-for-sale = La Humanidad no se compra: cambia con la historia, con `/humanidad`.
xp-one-dot = Se sube de punto en punto: `/px subir Destreza`. Para pagar otro precio, `/px gastar 4 Destreza`.
xp-no-price = El libro no pone precio a ese punto de { $trait }. Acuérdalo con quien narra y escríbelo: `/px gastar 3 { $trait }`.
xp-first-dot = primer punto
xp-price = subir { $trait } cuesta { $price }{ $working } y tiene { $held }
xp-history = Últimos movimientos:
xp-gained = gana { $count } PX y tiene { $held }.
xp-lost = pierde { $count } PX y tiene { $held }.
xp-spent = Gasta { $count } PX{ $working } y se queda con { $held }.
xp-entry = { $amount } PX
xp-balance = { $count } PX
xp-short = { $name } no tiene tanta experiencia{ $balance }.

## Entre historias

help-ausente =
    Aparta a un personaje mientras falta quien lo juega: las noches, `todos` y los avisos lo pasan por alto.
    Vuelve con `fin`.
help-reposar = Paga 5 de sangre para curar una herida agravada al empezar la noche siguiente.
option-agravado = Si el daño agravado se cura con `/reposar`.
option-curacion_natural = Si los vivos se curan solos con el paso de las noches.
recommend-curacion_natural = Curación natural
nights-out-of-range = Sin alimentarse pueden pasar de 1 a { $limit } noches de una vez. Para más tiempo: `/interludio 6 meses`.
nights-passed = Han pasado { $count } noches.
nights-passed-sated =
    { $count ->
        [one] Ha pasado una noche
       *[other] Han pasado { $count } noches
    } sin que falte el alimento.
nights-away =
    { $count ->
        [one] 💤 Sigue ausente { $names }.
       *[other] 💤 Siguen ausentes { $names }.
    }
away-began =
    { $count ->
        [one] 💤 { $names } se ausenta
       *[other] 💤 { $names } se ausentan
    }: no cuenta el paso de las noches. Para volver, `/ausente Nombre fin`.
away-ended =
    { $count ->
        [one] 👋 { $names } vuelve a la partida.
       *[other] 👋 { $names } vuelven a la partida.
    }
status-away = 💤 ausente
status-resting = 🛌 en reposo
aggravated-needs-rest = El daño agravado solo se cura con `/reposar`.
rest-is-off = Con las reglas de la casa, el daño agravado no se cura. Quien narra puede permitirlo con `/regla agravado reposo`.
rest-in-combat = { $name } no puede reposar en pleno combate.
rest-not-needed = { $name } no tiene heridas agravadas. Las demás se curan con `/curar`.
resting-already = { $name } ya reposa esta noche. Se curará cuando quien narra empiece la siguiente con `/noche`.
rests = 🛌 { $name } reposa, y sanará una herida agravada al empezar la próxima noche

## Equipo

help-equipo = Muestra lo que lleva un personaje, y sirve para añadir, quitar o dar cosas.
inventory-empty = no lleva nada. Se añade así: `/equipo +3 antorcha`.
inventory-given = 🎒 { $name } da a { $other }: { $what }
inventory-something = algo
inventory-short =
    { $held ->
        [0] { $name } no lleva «{ $item }».
       *[other] { $name } solo lleva { $held } de «{ $item }».
    } Para ver lo que lleva, `/equipo`.
inventory-lacks = { $name } no puede desprenderse de eso.
inventory-full = { $name } no puede llevar más de { $limit } cosas distintas.
inventory-name-too-long = El nombre de una cosa no puede pasar de { $limit } letras.
an-amount = cantidad
a-source = de quién
a-reason = motivo
a-thing = objeto
some-nights = +noches
a-title = título
a-discipline = Disciplina
a-level = nivel
needs-a-sign = A «{ $typed }» le falta el signo: `-` para gastar, `+` para dar.
feed-instead = Tu sangre se da con `/alimentar Nombre 2`.
unknown-source = No sé beber de «{ $typed }». Vale un personaje, o: humano, rata, pájaro, gato, perro, oveja, cerdo, caballo, vaca, buey, hombre lobo y almacenada.
heal-is-not-rolled = Fuera de combate no se tira, salvo que añadas `tirada`.
inventory-needs-sign = «{ $typed }» no es ningún personaje. Un objeto se añade con `+1` delante.
inventory-nobody-carries = No hay quien lleve «{ $item }» para darlo. Si es un objeto nuevo, se añade así:
nights-or-title = ¿Pasan esas noches, o es el título de una sola?
title-too-long = Un título no puede pasar de { $limit } letras.
night-hint = Quien narra empieza la siguiente noche con `/noche`.
scene-untitled = 🎬 Esta escena no tiene título.
scene-hint = Para empezar otra: `/escena La cripta`. Para terminar esta sin más: `/escena fin`.
heal-another = Con `/curar`, { $name } gasta su propia sangre. Quien narra quita heridas sin coste con `/salud`.
xp-dot-or-price = ¿«{ $typed }» es el nivel que compras, al precio del libro, o lo que pagas?
referred-drink = 🩸 { $name } intenta beber de { $other }. Quien narra dirá qué ocurre.
referral-drink = ¿Consigue { $name } beber de { $other }?
referred-feed = 🩸 { $name } intenta dar su sangre a { $other }. Quien narra dirá qué ocurre.
referral-feed = ¿Consigue { $name } dar su sangre a { $other }?
referred-embrace = 🩸 { $name } intenta Abrazar a { $other }. Quien narra dirá qué ocurre.
referral-embrace = ¿Consigue { $name } Abrazar a { $other }?
referral-allow = Sí
referral-deny = No
referral-gone = Ese personaje ya no está.
referral-denied = 🩸 { $name } no lo consigue.
inventory-not-concealed = { $name } no lleva «{ $item }» a escondidas.
inventory-brought-out = 🎒 { $name } deja ver lo que llevaba: { $what }.
date =
    { $day } de { $month ->
       *[1] enero
        [2] febrero
        [3] marzo
        [4] abril
        [5] mayo
        [6] junio
        [7] julio
        [8] agosto
        [9] septiembre
        [10] octubre
        [11] noviembre
        [12] diciembre
    } de { $year }
help-fecha = Muestra la fecha de la historia. Quien narra la fija, y cada noche la adelanta.
a-date = fecha
date-unset = La historia aún no tiene fecha. Quien narra la fija así: `/fecha 23 de junio de 1242`.
date-needs-year = Falta el año: `/fecha 23 de junio de 1242`.
date-two-ways = Esa fecha se puede leer de dos maneras. ¿Cuál es?
referral-waits = 🩸 Falta decidir qué consigue { $name }.
help-interludio =
    Deja pasar semanas, meses o años, con todos bien alimentados.
    Las heridas se curan, y la sangre y la Voluntad se llenan.
help-ritual =
    Celebra un ritual de tu ficha, con Inteligencia + Ocultismo.
    Se aprende con `/ritual aprender Nombre 2`, por el doble de su nivel en experiencia.
a-length-of-time = tiempo
usual-downtimes = 1 semana, 1 mes, 3 meses, 1 año
downtime-too-long = De una vez pueden pasar hasta mil años, y el calendario llega al año 8999.
vessel-herd = de su Rebaño
no-herd = { $name } no tiene Rebaño. Es un Trasfondo: `/ficha Rebaño 2`.
herd-is-spent = El Rebaño de { $name } no da más sangre esta noche.
herd-in-combat = El Rebaño no está a mano en pleno combate.
no-animals = Por su clan, { $name } no puede beber de animales.
a-path = senda
path-above-discipline = Una senda de { $name } no puede pasar de su Taumaturgia o su Nigromancia.
xp-price-needs-approval = En esta mesa, un precio que no sea el del libro lo pone quien narra.
a-ritual = ritual
ritual-unknown = «{ $name }» no está entre los rituales de la ficha. Se aprende con `/ritual aprender Nombre 2`.
ritual-none = no conoce ningún ritual.
ritual-known = { $name } ya conoce ese ritual.
ritual-too-high = Para un ritual de nivel { $level }, { $name } necesita otro tanto en Taumaturgia o Nigromancia.
ritual-in-combat = Un ritual lleva su tiempo, y no cabe en un combate.
ritual-performed = 🕯️ { $name } celebra { $ritual }
ritual-on = sobre { $target }
ritual-works = Surte efecto. Quien narra dirá cómo.
ritual-backfires = Algo sale mal. Quien narra dirá qué.
humanity-stays = 🕯️ { $name } conserva su { $road }{ $change }
humanity-open = 🕯️ Mientras no haya acuerdo, { $name } sigue con { $road } { $current }.
humanity-objected = 🕯️ Quien narra no lo ve así, y { $name } vuelve a { $road } { $current }.
humanity-doubted = 🕯️ Se tirará por { $name } solo si lo piden las dos partes. De momento sigue con { $road } { $current }.
humanity-question = { $who }, puedes proponer otro número. ¿Qué decides?
button-object = Objetar
button-agree = Aceptar { $rating }
button-leave-to-dice = Tirar los dados
humanity-nothing-to-object = No hay ningún cambio reciente de { $name } que objetar. Para proponer un número: `/humanidad Nombre 4 # motivo`.
humanity-nothing-to-accept = No hay ninguna propuesta abierta para { $name }.
humanity-waits = 🕯️ La Humanidad de { $name } sigue sin acuerdo: `/humanidad aceptar`, otro número o `/humanidad tirar`.
humanity-player-proposes = Quien lo juega propone { $rating }.
humanity-narrator-proposes = Quien narra propone { $rating }.
