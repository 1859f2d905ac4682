plugin-v20-effects = Efectos
help-efecto =
    Pone un efecto o un estado a un personaje, o lo quita con `/efecto Yodok quitar Bendición`.
    Puede dar dados, dificultad, rasgos (Fuerza +2), absorción, daño, un arma o daño por turno. Dura la escena, o lo que digas: 3 turnos, una tirada, noche, siempre.
    Estados: cegado, derribado, aturdido, sorprendido, inmovilizado, estacado y ardiendo.
help-efectos = Muestra los efectos activos y lo que les queda.
help-levantarse = Te levanta del suelo. En combate gasta una acción.
effect-unclear = No entiendo «{ $text }» en un efecto. Sus partes pueden ser así: +2 dados, +1 dificultad a sigilo, Fuerza +2, absorción +1, 3 turnos. Hay más en `/ayuda efecto`.
effect-needs-colon = Ponle un nombre al efecto, y dos puntos antes de lo que hace: `/efecto Yodok Bendición: +2 dados`.
effect-near-state = ¿Querías decir «{ $near }»? Si «{ $name }» es solo una etiqueta, termínala con dos puntos.
effect-too-many-parts = Un efecto puede tener { $limit } partes como mucho.
effect-too-large = «{ $text }» es demasiado: el tope es { $limit }.
effect-name-too-long = El nombre de un efecto puede tener hasta { $limit } letras.
effect-limit = { $name } ya tiene { $limit } efectos. Quita alguno antes.
effect-not-yours = Solo puedes cambiar o quitar los efectos que pusiste tú.
effect-not-there = No encuentro el efecto «{ $name }». Míralos con `/efectos`.
effect-none = No hay efectos a la vista.
effect-noted = Anotado.
effect-unnamed = efecto
effect-ended = ⌛ A { $name } se le { $count ->
    [one] pasa el efecto
   *[other] pasan los efectos
} de { $effect }.
effect-harms = { $name } sufre por «{ $effect }»
effect-prevents = { $name } no puede hacer eso ({ $effect }).
effect-stand-first = Antes tiene que `/levantarse`.
effect-escape-first = Puede intentar zafarse, o `/pasar`.
effect-not-prone = { $name } no está en el suelo.
effect-button-stand = Levantarse
effect-stands = 🧍 { $name } se levanta.
effect-on = a { $name }
effect-dice = { $count ->
        [one] { $points } dado
       *[other] { $points } dados
    }
effect-difficulty = { $points } de dificultad
effect-soak = absorción { $points }
effect-damage = daño { $points }
effect-ignores-wounds = ignora heridas
effect-cannot-act = no actúa
effect-weapon = arma: { $name }
effect-harm-bashing = { $count } de daño contundente por turno
effect-harm-lethal = { $count } de daño letal por turno
effect-harm-aggravated = { $count } de daño agravado por turno
effect-harm-fire = { $count } de daño por fuego cada turno
effect-forbids-attack = no ataca
effect-forbids-run = no corre
effect-forbids-ranged = no dispara
effect-only-escapes = solo puede zafarse
effect-loses-actions = pierde sus acciones
effect-attackers = +{ $count } dados para atacarle
effect-no-defence-next = sin defensa ante el próximo ataque
effect-no-defence-source = sin defensa ante quien le sujeta
effect-lasts-turns = { $count ->
        [one] un turno
       *[other] { $count } turnos
    }
effect-lasts-roll = una tirada
effect-lasts-scene = esta escena
effect-lasts-night = esta noche
effect-lasts-always = hasta que se quite
an-effect = estado, o nombre: partes
effect-quoted = «{ $name }»
