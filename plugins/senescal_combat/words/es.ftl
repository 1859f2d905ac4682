plugin-combat = Combate
help-job-fight =
    ⚔️ *Pelear*
    Quien narra empieza con `/combate Yodok, Guardia`.
    Cuando te toque: `/atacar Guardia con espada`, `/agarrar Guardia`, `/correr` o `/pasar`.
    Para hacer dos cosas, di antes `/acciones 2`.
    Si te atacan: `/esquivar`, `/bloquear`, `/parar` o `/encajar`.
    `/orden` dice a quién le toca.
help-job-narrate =
    🎭 *Narrar*
    `/pnj 2 Guardia: plantilla guardia` crea PNJ. Hay más en `/plantillas`.
    `/como Guardia 1 tirar fuerza` actúa por uno.
    `/pedir todos percepción+alerta d7` pide una tirada.
    `/daño Yodok 4 letal` hiere, y `/px todos 3` premia.
    `/susurrar Yodok hueles a humo`, en privado.
    `/escena La cripta`, `/noche` y `/noche +7` hacen pasar el tiempo.
    `/nota` apunta algo, `/buscar` lo encuentra y `/resumen` te pone al día.
    `/deshacer` arregla un error.
help-verbs-atacar = golpear, pegar, disparar, apuñalar, acuchillar, patear, matar, ataque
help-verbs-combate = pelear, pelea, luchar, lucha, combatir
help-verbs-esquivar = defender, defenderse, defenderme, evadir, esquiva, esquivo
help-verbs-dano = herir, dañar, dar, doy, hacer daño
help-verbs-orden = turno, turnos
help-verbs-retrasar = esperar
option-contundente = Si el daño contundente a un vampiro se reduce a la mitad después de absorber, o antes.
option-armadura_mortal = Si la armadura protege también a mortales y ghouls.
option-acciones_multiples = Si con varias acciones cada una pierde dados y sube la dificultad.
option-defensas = Si cada defensa del turno pierde un dado más que la anterior.
option-defensa_por_defecto = Si se tira automáticamente la mejor defensa de quien no ha elegido ninguna.
option-apresurar = Si apresurar una acción cuesta Fuerza de Voluntad.
option-tope_sangre = Si un solo poder puede pasar del tope de sangre por turno.
option-fuego = Si la absorción puede parar del todo el fuego y el sol, o siempre hacen al menos un nivel.
recommend-defensa_por_defecto = Defensa automática
help-combate =
    Empieza un combate, le añade personajes o lo termina.
    Sin nombres, entran los personajes de los jugadores de este canal.
help-iniciativa =
    Entra en un combate ya empezado.
    Quien narra puede fijar un valor a mano.
help-retirar = Saca a alguien del combate.
help-orden = Muestra el turno, el orden y a quién se espera.
help-siguiente = Hace avanzar el combate: se defiende quien debía, o pasa aquel a quien le toca.
help-acciones = Declara cuántas acciones harás este turno, antes de la primera.
help-accion = Gasta una acción en algo que no es un ataque, con tirada o sin ella.
help-correr = Gasta una acción en correr.
help-pasar = Deja pasar una acción.
help-mover = Te mueve al trote, sin gastar acción.
help-atacar = Ataca con el arma de tu ficha o con la que digas.
help-cargar = Corre y ataca en una sola acción.
help-contraatacar = Gasta una acción en devolver el golpe que acabas de detener.
help-preparar = Gasta una acción en dejar listo un disparo o un poder a distancia.
help-reaccionar =
    Dispara lo que tenías preparado, fuera de turno.
    Con `no`, dejas pasar un ataque.
help-esquivar = Esquiva un ataque con Destreza + Atletismo.
help-bloquear = Bloquea un ataque con Destreza + Pelea.
help-parar = Para un ataque con Destreza + Pelea con Armas.
help-encajar =
    Recibe un ataque sin defenderte.
    La absorción no se tira: la resto yo de cada golpe.
help-defensa = Elige una defensa que se tira sola, para que nadie te espere.
help-seguir = Sigue a alguien: se queda con tu iniciativa y tú vas justo detrás.
help-retrasar = Actúa más tarde este turno. Así podrás interrumpir.
help-interrumpir =
    Si has retrasado, actúa antes que la acción recién declarada.
    Con `no`, dejas pasar un ataque.
help-apresurar = Adelanta tu siguiente acción declarada.
help-dano =
    Aplica daño, con su absorción.
    La armadura cuenta salvo contra agravado, `fuego` y `sol`. Cámbialo con `con armadura` o `sin armadura`.
    `antorcha`, `hoguera` e `incendio` son 1, 2 y 3 de agravado por fuego.
help-arma =
    Muestra las armas. Quien narra las añade o las cambia.
    Admite también `a distancia`, `d7` y `+1 dado`. Se quitan con `/arma borrar hoz`.
help-armadura = Muestra las armaduras. Quien narra las añade con su absorción y su penalización.
help-aviso = Avisa a quien lleve un tiempo sin responder a algo.

## El combate

no-fight = No hay combate en este canal. Quien narra lo empieza con `/combate`.
not-in-fight = { $name } no está en este combate. Se entra con `/iniciativa`.
not-in-fight-yet = { $name } no está en este combate. Quien narra puede hacer que entre con `/combate { $plain }`.
as-whom = ¿Con qué personaje? El combate espera a { $waited }. Pon `/como Nombre` delante de la orden.
fighting-elsewhere = { $name } está combatiendo en otro canal. Antes hay que usar allí `/retirar`.
too-many-combatants = Un combate no puede tener más de { $limit } personajes.
all-in-already = Ya están en el combate. Mira `/orden`.
nobody-to-fight = No hay personajes de jugadores en este canal. Dime quién pelea: `/combate Yodok, Guardia`.
rolled-already = { $name } ya tiene iniciativa: se tira una sola vez por combate.
fight-began = ⚔️ *¡Combate!*
initiative = { $name }: iniciativa { $value }
starts-next-turn = · empieza el próximo turno
left-the-fight = { $name } sale del combate.
fight-ended = 🏁 El combate termina.
fight-paused = Nadie puede actuar. Quien narra lo termina con `/combate fin`.
night-in-a-fight = Hay un combate en marcha. Termínalo antes con `/combate fin`, en su canal.
room-did-not-see = La sala no ha visto esto. Escribe allí `/orden` para ponerla al día, o acaba tus órdenes con `en público`.
round =
    { $phase ->
        [1] Turno { $turn }
       *[other] Turno { $turn }, fase { $phase }
    }
has-the-floor =
    { $count ->
        [one] Le toca a { $who }. ¿Qué hace?
       *[other] Actúan a la vez { $who }. ¿Qué hacen?
    }
fallen-in-a-tie = Los empatados en iniciativa actúan a la vez: quien acaba de caer aún tiene su acción.
must-defend = { $who }, ¿cómo te defiendes?
command-dodge = `/esquivar`
command-block = `/bloquear`
command-parry = `/parar`
may-interrupt = { $count ->
        [one] { $who } puede `/interrumpir`.
       *[other] { $who } pueden `/interrumpir`.
    }
may-react = { $count ->
        [one] { $who } puede `/reaccionar`.
       *[other] { $who } pueden `/reaccionar`.
    }
may-counter = { $count ->
        [one] { $who } puede `/contraatacar`.
       *[other] { $who } pueden `/contraatacar`.
    }
defence-on-hold = La defensa automática espera. Para dejar pasar el ataque: `/interrumpir no`.
button-dodge = Esquivar
button-block = Bloquear
button-parry = Parar
button-take = Encajar
button-interrupt = Interrumpir
button-react = Disparar
button-let-pass = Dejar pasar
button-counter = Contraatacar
button-attack = Atacar a { $name }
button-pass = Pasar
button-end = Terminar
recap-fight-acts = ⚔️ Combate, turno { $turn }: le toca a { $who }. Mira `/orden`.
recap-fight-defends = 🛡️ Combate, turno { $turn }: falta la defensa de { $who }. Mira `/orden`.
channel-has-fight = En ese canal sigue habiendo un combate. Termínalo con `/combate fin` y el nombre del canal.
tracker-title = ⚔️ *Turno { $turn }*, fase { $phase }
tracker-actions = { $taken }/{ $declared } acciones
tracker-delayed = retrasa
tracker-next-turn = entra el próximo turno
tracker-awaits = Falta que { $name } responda al ataque de { $attacker }.
tracker-paused = Nadie puede actuar.
tracker-over = ⚔️ Combate terminado en el turno { $turn }

## El orden

breach-not_yet_in = { $name } ha llegado tarde y empieza el próximo turno.
breach-answer_first = Antes { $waited } tiene que responder al ataque. Quien narra puede resolverlo con `/siguiente`.
breach-not_their_floor = No le toca a { $name }, sino a { $waited }. Mira `/orden`.
breach-already_acted = { $name } ya ha actuado este turno, y eso se decide antes de la primera acción.
breach-no_actions_left = A { $name } no le quedan acciones este turno. Le toca a { $waited }.
breach-already_delayed = { $name } ya ha retrasado, y solo se puede una vez por turno.
breach-not_lower = Para retrasar hay que elegir un valor por debajo de { $value }.
breach-already_followed = A { $name } ya le han seguido en este combate, y solo cuenta el primero.
breach-not_delayed = Para interrumpir, { $name } tiene que haber retrasado este turno con `/retrasar`.
breach-already_interrupted = { $name } ya ha interrumpido, y solo se puede una vez por turno.
breach-nothing_to_interrupt = Se interrumpe justo después de que otro declare una acción, y nunca a otra interrupción ni a un disparo preparado.
breach-not_acted_yet = Solo se apresura una segunda acción o posterior, y { $name } aún no ha hecho la primera.
breach-has_the_floor = Ya le toca a { $name }: no hace falta apresurarse.
declared = { $count ->
        [one] { $name } hará una acción.
       *[other] { $name } hará { $count } acciones.
    }
strain = La primera, con −1 dado y +1 de dificultad; la segunda, −2 y +2…
strain-eased = La primera, con −1 dado; la segunda, con −2…
action-too-hard = La acción n.º { $number } subiría la dificultad a { $difficulty }, y no puede pasar de 9. Haz algo sin tirada, o `/pasar`.
acts = 🎲 { $name } actúa
runs = 🏃 { $name } corre
moves = 🚶 { $name } se mueve
passes = { $name } pasa.
follow-faster = { $name } va antes que tú y perdería iniciativa. Eso solo puede ordenarlo quien narra.
follows = 👣 { $name } ({ $own }) sigue a { $target } ({ $value }) el resto del combate.
delays = ⏳ { $name } retrasa su acción hasta { $value }, y podrá `/interrumpir`.
interrupts = ✋ { $name } interrumpe y se queda con iniciativa { $value }.
interruption-came-first = La interrupción ocurre antes que la última acción. Quien narra dirá qué cambia.
nothing-to-let-pass = Ningún ataque espera a que { $name } se decida.
lets-pass = { $name } no interviene.
hastens = ⚡ { $name } se apresura
willpower-once = { $name } ya ha gastado Fuerza de Voluntad en una tirada este turno. Tira sin `fdv`.
blood-capped = { $name } no puede gastar tanta sangre en un turno{ $numbers }. Gasta menos o espera al siguiente.
cap-numbers = (su tope es { $cap } y lleva { $spent })
over-the-cap = Pasa de su tope de sangre por turno ({ $cap }); vale por ser su único gasto.
drink-capped = En combate se beben { $most } puntos por acción, como mucho.

## Ataques y defensas

target-dead = { $name } ya ha muerto.
attacks = 🗡️ { $name } ataca a { $target } con { $weapon }
charges = 🗡️ { $name } carga contra { $target } con { $weapon }
counters = 🗡️ { $name } contraataca a { $target } con { $weapon }
fires = 🏹 { $name } reacciona contra { $target } con { $weapon }
another-attack = Es su ataque n.º { $count } de este turno.
attack-lapses = El ataque de { $name } a { $target } se queda en nada.
attack-stopped = 🛡️ { $name } no acierta a { $target }.
attack-hits = { $name } acierta a { $target }
no-counter = Solo se contraataca justo después de detener un ataque cuerpo a cuerpo con una defensa.
readies = 🏹 { $name } se prepara ({ $what }). Hasta su próxima acción puede `/reaccionar`.
nothing-readied = { $name } no tiene nada preparado. Cuando le toque: `/preparar arco`.
narrator-tells = Quien narra dirá qué ocurre.
defends-dodge = { $name } esquiva
defends-block = { $name } bloquea
defends-parry = { $name } para
takes-it = { $name } no se ha defendido.
defenceless = { $name } no podía defenderse.
not-attacked = Nadie está atacando a { $name }. Se espera a { $waited }.
defend-later = { $name } se defenderá después. Ahora se espera a { $waited }.
not-that-defence = Esa defensa no sirve contra este ataque. Elige { $defences } o `/encajar`.
stance-usage = Elige con `/defensa` y esquivar, bloquear, parar, mejor o no.
stance-dodge = { $name } esquivará sin esperar.
stance-block = { $name } bloqueará sin esperar.
stance-parry = { $name } parará sin esperar.
stance-best = { $name } usará su mejor defensa sin esperar.
stance-none = { $name } elegirá su defensa en cada ataque.
part-armour = armadura
part-defences = defensas previas
part-actions = varias acciones
part-margin = ventaja

## Daño

raw-blow-bashing = Daño contundente { $raw }
raw-blow-lethal = Daño letal { $raw }
raw-blow-aggravated = Daño agravado { $raw }
soak = { $name } absorbe { $soak } ({ $parts })
soak-stops = un daño de { $threshold } o menos no hiere
soak-least = un daño de más de { $threshold } siempre hiere
no-soak = { $name } no absorbe nada
halved-before = tras reducir el daño a la mitad
halved-after = y el resto se queda en la mitad
no-damage = sin daño
fire-soaked = La absorción para también el fuego y el sol. Para que siempre quemen: `/regla fuego siempre`.
fire-always-burns = En esta mesa el fuego y el sol hacen al menos un nivel.
armour-bypassed = La armadura no protege de esto.
armour-not-counted = La armadura solo cuenta para vampiros. Se cambia con `/regla armadura_mortal si`.

## Equipo

kind-bashing = contundente
kind-lethal = letal
kind-aggravated = agravado
ranged = a distancia
unknown-weapon = No conozco el arma «{ $name }». Escribe `/arma` para ver la lista; quien narra puede añadirla ahí.
unknown-armour = No conozco la armadura «{ $name }». Escribe `/armadura` para ver la lista, o pon solo cuánto absorbe: `Armadura 3`.
weapon-hint = Para llevar una: `/ficha Arma espada`.
armour-hint = Para llevar una: `/ficha Armadura brunia`.
armour-line = *{ $name }*: absorbe { $rating }{ $penalty ->
        [0] {""}
       *[other] , Destreza −{ $penalty }
    }
too-much-gear = Esta mesa ya tiene { $limit } propias, y no caben más.
not-own-gear = Solo se borra lo que ha añadido o cambiado esta mesa, y «{ $name }» no lo es.
gear-deleted = 🗑️ «{ $name }» se borra de la lista de esta mesa.

## Avisos

remind-on = ⏰ Avisaré a quien lleve { $span } sin responder: un turno, una defensa o una tirada.
remind-off = ⏰ No aviso a quien tiene algo pendiente.
reminder = ⏰ El combate espera a { $who }. Mira `/orden`.
gear-near = ¿Querías decir { $near }?
only-shots-are-readied = Se prepara un arma a distancia o un poder: `/preparar arco`, `/preparar poder Orden`, `/preparar taumaturgia 3`.
stance-hint = Elige con `/defensa` y esquivar, bloquear, parar, mejor o no.
remind-hint = Dime el plazo, de un minuto a 30 días: `/aviso 12h`, `/aviso 30m`, `/aviso 2d`. Para quitarlo, `/aviso no`.
weapon-takes = Pon el nombre, el daño y la Habilidad: `/arma hoz: fuerza+1 letal, pelea con armas`.
armour-takes = Pon el nombre, la absorción y la penalización a Destreza: `/armadura loriga: 3/1`.
a-target = objetivo
a-weapon = arma
attack-manner = a la cabeza, +1, fdv…
what-is-readied = arma o poder
a-span = plazo
weapon-parts = daño, Habilidad
armour-parts = absorción/penalización
attack-takes = Un ataque admite un arma (`/arma`), dónde golpea (`/maniobra`) y `+1`, `d7`, `esp` o `fdv`.
too-many-actions = En un turno caben { $limit } acciones como mucho.
gear-name-is-words = El nombre lleva solo letras, en seis palabras como mucho.
whoever-narrates = quien narra
narrator-has-the-floor = Le toca a quien narra.
button-carry = Llevar { $name }
part-halved = mitad de { $name } { $whole } =
tracker-readied = en guardia
help-verbs-huir = escapar, huyo, huye, huyen
help-huir = Gasta una acción en salir del combate: Destreza + Atletismo contra el más rápido de tus enemigos.
option-seguir = Si un jugador puede seguir a alguien más rápido, o solo puede ordenarlo quien narra.
flees = 🏃 { $name } intenta huir
gets-away = 🏃 { $name } escapa, y sale del combate.
will-attack =
    { $names } { $count ->
        [one] atacará cuando le toque
       *[other] atacarán cuando les toque
    }.
button-dodge-all = Esquivar los { $count }
sun-is-worse = El sol daña más a los { $clan }.
fight-ended-in = 🏁 Termina el combate de { $channel }.
