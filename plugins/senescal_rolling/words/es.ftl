plugin-rolling = Dados
help-job-roll =
    🎲 *Tirar dados*
    `/tirar 5`: cinco dados, a dificultad 6.
    `/tirar destreza+sigilo d7`: con tu ficha, a dificultad 7.
    Añade `esp` si es tu especialidad, o `fdv` para gastar Voluntad.
    `/tirar fuerza contra Arnaut`: una tirada enfrentada.
    `/secreta astucia`, en privado: solo para ti y quien narra.
help-verbs-tirar = lanzar, rolear
help-verbs-pedir = solicitar
first-step-rolling = ¡A jugar! `/tirar 5`, o con ficha `/tirar destreza+sigilo d7`.
option-dieces = Con especialidad, cada 10 cuenta doble o añade un dado.
option-disciplinas_fisicas = Si Celeridad y Potencia se suman a Destreza y Fuerza.
help-tirar =
    Tira una reserva de dados: un número o rasgos de tu ficha.
    `d7` es la dificultad (6 si no dices otra), `esp` una especialidad y `fdv` gasta Fuerza de Voluntad. No gasta acciones en combate.
    Con `contra Nombre` es una tirada enfrentada, y con `3x` delante se repite.
help-secreta = Tira, o da una orden, en secreto: solo lo veis tú y quien narra.
help-oculta = Tira por un personaje sin que nadie más se entere.
help-dados = Tira dados de cualquier tipo y los suma.
help-prob = Calcula las probabilidades de una tirada, sin tirarla.
help-macro =
    Guarda una tirada con un nombre.
    Úsala con `/tirar acechar +1` y quítala con `/macro borrar acechar`.
help-pedir = Pide una tirada, o una orden como `frenesi`; al jugador le basta con pulsar un botón.

pool = { $count ->
        [one] 1 dado
       *[other] { $count } dados
    }, dif. { $difficulty }
with-specialty = especialidad
with-willpower = +1 éxito por FdV
with-automatic = { $count ->
        [one] +1 éxito automático
       *[other] +{ $count } éxitos automáticos
    }
part-other-virtue = { $name } (en vez de { $asked })
part-wounds = heridas
botch = ¡pifia!
successes = { $count ->
        [0] fallo
        [one] 1 éxito
       *[other] { $count } éxitos
    }
odds = Éxito *{ $success } %* · pifia { $botch } % · media { $mean }

roll-what = Dime qué tiras: `/tirar 5`, `/tirar 5 d7` o `/tirar destreza+pelea`.
roll-unclear = No entiendo «{ $text }» en una tirada. Escríbela así: `/tirar destreza+pelea-1 d7 # comentario`.
roll-unfinished = La tirada se queda a medias: falta algo tras el último signo.
roll-flag-explodes = Aquí no se usa «{ $flag }». Añade `esp` si es tu especialidad: los dieces cuentan doble o se repiten, según `/regla dieces`.
roll-flag-ones = Quita «{ $flag }»: aquí solo restan los unos, y las pifias las cuento yo. Basta con `/tirar 5 d7`.
roll-flag-unknown = Aquí no se usa «{ $flag }»: cuentan todos los dados, y no se repiten. Basta con `/tirar 5 d7`.
too-many-terms = Una tirada no puede sumar más de { $limit } cosas.
stray-number = ¿Qué es ese { $number }? Para la dificultad escribe `d{ $number }`, y para añadir dados `+{ $number }`. Los puntos de cada rasgo ya los saco de la ficha.
not-d10 = Las reservas son de d10. Para otros dados: `/dados { $count }d{ $sides }`.
d10-or-difficulty = Las reservas son de d10. Para dificultad { $sides }, deja un espacio: `/tirar { $count } d{ $sides }`. Para sumar dados: `/dados { $count }d{ $sides }`.
bad-difficulty = La dificultad va de 2 a 10. Para añadir dados, ponles un `+` delante.
two-difficulties = Has puesto dos dificultades, { $first } y { $second }. Para añadir dados, ponles un `+` delante.
too-many-dice = No se pueden tirar más de { $limit } dados a la vez.
difficulty-secret = secreta
empty-pool = No queda ningún dado que tirar{ $working }. Hace falta al menos uno.
no-humanity = { $name } aún no tiene Humanidad. Elígela con `/ficha Humanidad 7`.
bad-die = Hace falta al menos un dado, de 2 a { $limit } caras.
macro-limits = Puedes guardar { $count } macros, de hasta { $length } caracteres.
macro-saved = 📌 *{ $player }* guarda `/tirar { $name }` = { $roll }
macro-deleted = 📌 *{ $player }* borra su macro «{ $name }».
no-such-macro = No tienes ninguna macro «{ $name }». Mira las tuyas con `/macro`.
ask-in-secret = Una tirada no se pide en secreto. Para que solo tú veas el resultado: `/pedir todos oculta astucia + alerta`. Para tirar tú sin que lo sepan: `/oculta todos astucia + alerta`.
roll-asked = 🎲 Tirada para { $who }: { $command }
button-roll = Tirar

help-resistir =
    Responde a una tirada enfrentada.
    Admite `+1`, `esp` y `fdv`. Con `no` cedes, y con `siempre` tiro por ti sin esperarte.
recap-asked = 🎲 { $name }: { $command }
recap-contest = 🎲 { $name }, contra { $opponent }: `/resistir`
contest-awaits =
    Para resistir { $successes ->
        [one] hace falta 1 éxito
       *[other] hacen falta { $successes } éxitos
    } con { $pool }, dif. { $difficulty }.
contest-more = Después { $count ->
        [one] queda otra
       *[other] quedan { $count } más
    }.
contest-resists = 🛡️ { $name } resiste
contest-yields = 🏳️ { $name } no se resiste.
contest-cannot-resist = { $name } no puede resistirse.
contest-won = ✅ { $name } vence a { $opponent }: { $successes } a { $against }.
contest-lost = ❌ { $name } no puede con { $opponent }: { $successes } a { $against }.
contest-tied = ❌ { $name } no puede con { $opponent }: empate a { $successes }.
contest-failed = ❌ { $name } falla ante { $opponent }.
contest-always = 🛡️ { $name } resistirá sin que le pregunte. Para cambiarlo: `/resistir preguntar`.
contest-will-ask = 🛡️ Preguntaré a { $name } antes de resistir.
contest-elsewhere = Respondido en el canal de la tirada.
contest-none = { $name } no tiene nada que resistir. Una tirada enfrentada empieza así: `/tirar fuerza contra Nombre`.
contest-difficulty-set = La dificultad ya está puesta: { $difficulty }. Para añadir dados, ponles un `+` delante.
contest-needs-pool = Dime con qué resiste: `/tirar 5 contra Guardia percepción+alerta`.
contest-too-many = { $name } ya tiene { $limit } tiradas sin responder. Que use `/resistir`, o `/resistir siempre`.
button-resist = Resistir
button-resist-willpower = Con FdV
button-yield = Ceder
contest-whom = Dime contra quién, que no sea quien tira: `/tirar fuerza contra Guardia`.

help-corregir = Cambia la dificultad de la última tirada, con los mismos dados.
amended = ✏️ { $name }: dif. { $difficulty } en vez de { $before }
amend-nothing = En este canal no hay ninguna tirada de `/tirar` que corregir.
bad-repeat = Una tirada se repite de 1 a { $limit } veces: `/tirar 3x destreza`.
command-asked = 🎲 Se pide a { $who }: { $command }
not-a-game-command = Aquí va una tirada o una orden del juego, y «{ $name }» no lo es. Míralas con `/ayuda todo`.
a-pool = reserva
some-modifiers = +1 d7 esp fdv
an-opponent = rival
a-difficulty = dificultad
some-dice = dados
roll-willpower-how = «{ $typed }» puede gastar un punto (`fdv`) o sumar sus dados (con `+`).
roll-two-pools = Tras la coma, «{ $typed }» parece otra tirada. Los rasgos se suman con `+`, y cada tirada lleva su orden.
roll-against-whom = ¿Qué hace «{ $name }» en esa tirada? Si es el rival, va tras `contra`; si es quien tira, al principio.
contest-leaves-no-dice = Con eso { $name } se quedaría sin dados para resistir.
blind-roll-asked = 🎲 Tirada a ciegas para { $who }: { $command }
rolled-blind = 🎲 *{ $name }* tira a ciegas. Solo lo ve quien narra.
macro-none = Aún no tienes macros. Guarda una: `/macro acechar = des+sigilo d7`.
number-after-name = Entiendo { $name }, pero no el { $number }. ¿Es la dificultad, o son dados de más?
contest-question = { $who }, ¿resistes a { $name }?
too-many-asked = A { $name } ya se le han pedido { $limit } tiradas que no ha hecho. Se olvidan al cambiar de escena.
