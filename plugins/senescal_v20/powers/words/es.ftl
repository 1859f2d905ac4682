plugin-v20-powers = Poderes
help-poder =
    Usa un poder de Disciplina: paga, tira y aplica lo que hace.
    Vale el nombre, o la Disciplina y el nivel. `/poder resistir` resiste la Presencia. Quien narra crea los suyos con `nuevo`, y los quita con `borrar`.
help-verbs-poder = usar, activar, uso
help-verbs-poderes = disciplinas
help-poderes = Tus poderes, con su coste y su tirada; o los de una Disciplina, explicados.

powers-usage = Dime cuál: `/poder Orden sobre Guardia` o `/poder dominación 1 sobre Guardia`. Los tuyos están en `/poderes`.
powers-unknown = No conozco ese poder. Mira `/poderes`, o di la Disciplina y el nivel: `/poder dominación 1`.
powers-near = ¿Querías decir { $near }?
powers-which = ¿Cuál de estos? { $names }
powers-which-level = ¿Qué poder de { $trait }? Los explica `/poderes`.
powers-own-command = Esa Disciplina tiene su propia orden: { $command }.
powers-no-entry = No tengo ningún poder de { $trait } { $level }. `/disciplina` lo paga sin más, y quien narra puede crearlo con `/poder nuevo`.
powers-no-entries = No tengo poderes de { $trait }. Quien narra puede crearlos con `/poder nuevo`.
powers-no-roll = { $power } no lleva tirada, así que no admite modificadores.
powers-on-whom = ¿Sobre quién? Añade `sobre Nombre` a { $power }, o una dificultad (`d6`) si no tiene ficha.
powers-once-a-night = { $target } ya ha sufrido { $power } esta noche, y solo vale una vez por víctima.
powers-ready-alone = Prepara solo el poder: `/preparar poder Orden`. El objetivo se dice al `/reaccionar`.
powers-on = sobre { $target }
powers-frenzied = frenesí
powers-works = ✅ { $power } surte efecto.
powers-fails = ❌ { $power } no surte efecto.
powers-backfires = ❌ { $power } sale mal: quien narra dirá cómo.
powers-elder = { $target } es de una Generación más baja.
powers-immune = Esta noche, { $target } ignora la Presencia de { $name }.
powers-total = ⏳ { $power }, éxitos acumulados: { $total }{ $of }
powers-of = de { $goal }
powers-wounds = 💥 A { $name } le cuesta { $count } de daño letal → { $health }
powers-button-apply = Aplicar a { $target }

powers-may-resist = { $target } ({ $player }) puede resistirse cuando quiera: `/poder resistir`.
powers-npc-may-resist = Quien narra decide si { $target } se resiste.
powers-any-may-resist = Quien narra dice a quién alcanza, y cada afectado puede resistirse.
powers-blocked = Algo lo impide, y quien narra sabe qué.
powers-button-resist = Resistir (1 FdV)
powers-button-defy = Desafiar (Coraje)
powers-resists = 🛡️ { $name } se resiste a { $power }
powers-free = { $name } se sobrepone a la Presencia de { $user }.
powers-still-swayed = { $name } sigue bajo la Presencia de { $user }.
powers-nothing-to-resist = { $name } no está bajo ninguna Presencia. Si alguien la usa sobre todos: `/poder resistir Nombre`.

powers-none = { $name } no tiene poderes que yo conozca. Las Disciplinas se anotan así: `/ficha Dominación 2`.
powers-hint = `/poderes Disciplina` explica cada uno.
powers-free-of-cost = gratis
powers-willpower = { $count } FdV
powers-roll = { $pool }, dif. { $difficulty }
powers-roll-at-target = { $pool }, dif. su { $difficulty }
powers-resisted = contra { $pool }
powers-current-willpower = FdV actual
powers-body-crafts = Moldear el Cuerpo (o Medicina)

powers-new-usage = Se crea así: `/poder nuevo Toque Sanador: Valeren 2, percepción+empatía, dif 7, 1 fdv`.
powers-unclear = No entiendo «{ $text }». Tras la Disciplina van una reserva, `dif 7`, `contra resistencia`, `1 fdv` y las partes de un `/efecto`.
powers-needs-pool = Falta la reserva que se tira, como `percepción+empatía`.
powers-too-long = Es demasiado largo: caben { $limit } caracteres en la definición, y otros tantos en la descripción.
powers-too-many = La mesa ya tiene { $limit } poderes propios. Quita alguno con `/poder borrar Nombre`.
powers-not-own = «{ $name }» no es un poder propio de esta mesa.
powers-deleted = 🗑️ La mesa se queda sin su versión de { $power }.
a-power = poder
powers-parts = Disciplina y nivel, reserva…
powers-new-takes = Se crea así: `/poder nuevo Toque Sanador: Valeren 2, percepción+empatía, dif 7, 1 fdv`.
powers-is-another = { $power } es de { $trait } { $level }.
