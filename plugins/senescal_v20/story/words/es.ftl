recap-ongoing = *En marcha*
recap-news = *Desde tu última jugada*
recap-no-news = Aún no ha pasado nada.
recap-latest = *Lo último*
recap-earlier = Lo demás, en `/historial 30` o en `/cronica`.
recap-more = … y { $count } más
recap-awaits = *Te toca*
recap-nothing-awaits = No tienes nada pendiente.
recap-table-awaits = *La mesa espera*
recap-table-awaits-nobody = La mesa no espera a nadie.
recap-story = *La historia hasta ahora*
plot-completed = 🔥 Toda la Fuerza de Voluntad para { $names }.
plugin-v20-story = Historia
help-job-story =
    🏰 *Contar la historia*
    `/di ¡Atrás, perros!` hace hablar a tu personaje, y `/retrato` le pone cara.
    `/quien Anselmo: Portero de la abadía` y `/lugar Molino: Junto al vado` apuntan en el cuaderno de la mesa.
    `/deuda Yodok a Anselmo: le salvó la vida` apunta una deuda.
    `/mundo`, `/tramas` y `/deudas` lo muestran.
    `/resumen` te pone al día, y `/cronica` lo encuaderna todo.
help-di = Hace hablar a tu personaje. Lo dicho se guarda siempre en la crónica.
help-retrato = Pone retrato a un personaje, con la imagen que adjuntes.
help-llevar = Trae personajes a este canal, o los lleva a otro.
help-quien =
    Apunta algo sobre alguien, o muestra lo que se sabe.
    Con `secreto` tras el nombre, solo lo lee quien narra. Una línea se quita con `/quien borrar Nombre 2`.
help-lugar = Apunta algo sobre un lugar, o muestra lo que se sabe.
help-mundo = Muestra la gente, los lugares y las tramas del cuaderno.
help-trama =
    Abre o cierra una trama. Cerrarla devuelve toda la Fuerza de Voluntad.
    Cualquiera le añade una línea con `/trama Nombre: texto`. Con solo personajes, les devuelve la Voluntad sin cerrar nada.
help-tramas = Muestra las tramas abiertas.
help-deuda = Apunta una deuda. Se termina con `/deuda saldar 1`.
help-deudas = Muestra las deudas pendientes, todas o las de alguien.
help-resumen =
    Te pone al día: la historia, tu personaje, tus deudas y lo que te espera.
    Quien narra cuenta la historia con sus palabras: `/resumen escribir` y el texto.
help-estadisticas = Cuenta las tiradas, los éxitos y las pifias de toda la partida.
story-night = noche { $number }
story-a-person = persona
story-a-place = lugar
story-a-plot = trama
story-a-line = nombre: texto
story-a-debt = deudor a acreedor: motivo
story-every-person = Gente
story-every-place = Lugares
story-every-plot = Tramas
story-every-debt = Deudas
story-so-far = La historia, en breve
story-and-more = y { $count } más, que encuentra `/buscar`.
story-empty = El cuaderno aún está en blanco. Cualquiera puede escribir en él: `/quien Anselmo: Portero de la abadía`, `/lugar Molino: Junto al vado`.
story-no-lines = Aún no hay nada apuntado.
story-unknown-person = No sé nada de «{ $name }». Para apuntar algo, pon dos puntos tras el nombre: `/quien Nombre: texto`.
story-unknown-place = No conozco el lugar «{ $name }». Para apuntarlo, pon dos puntos tras el nombre: `/lugar Nombre: texto`.
story-unknown-plot = No hay ninguna trama «{ $name }». Quien narra la abre con `/trama nueva Nombre: texto`.
story-new-or-known = En el cuaderno ya está { $known }. ¿Es «{ $name }» lo mismo, o algo nuevo?
story-line-too-long = Eso tiene { $length } caracteres, y en una línea caben { $limit }. Divídelo en varias.
story-too-many-entries = El cuaderno ya tiene { $limit } entradas, y no caben más. Borra alguna.
story-too-many-lines = Esa entrada ya tiene { $limit } líneas. Borra alguna.
story-too-many-debts = Ya hay { $limit } deudas apuntadas. Borra alguna.
story-too-many-summaries = Ya hay { $limit } resúmenes, y no caben más.
story-line-is-secret = Esto solo lo leerá quien narra.
story-entry-is-hidden = Oculto hasta que uses `/revelar`.
story-no-such-line = { $name } no tiene esa línea.
story-not-your-line = Solo borra una línea quien la escribió, o quien narra.
story-line-erased = 🗑️ Se borra la línea { $number } de { $name }.
story-erased = 🗑️ { $name } sale del cuaderno.
story-plot-opened = Se abre la trama
story-plot-closed = 🧵 Se cierra la trama { $name }.
story-plot-is-closed = cerrada
story-closed-already = La trama «{ $name }» ya está cerrada.
story-which-plot = ¿Qué trama se cierra?
story-only-willpower = Ninguna: solo la Voluntad
story-no-plots = No hay tramas abiertas. Quien narra abre una con `/trama nueva Nombre: texto`.
story-open-plots = *Tramas abiertas*
story-owes = { $debtor } está en deuda con { $creditor }
story-debts = *Deudas*
story-no-debts = No hay deudas pendientes. Se apuntan así: `/deuda Nombre a Otro: motivo`.
story-no-such-debt = No hay ninguna deuda { $number }. Mira los números en `/deudas`.
story-not-your-debt = Eso lo decide quien apuntó la deuda, quien la cobra o quien narra.
story-debt-is-hidden = Oculta hasta que uses `/revelar { $number }`.
story-debt-settled = ⚖️ { $debtor } salda su deuda con { $creditor }.
story-settled-already = Esa deuda ya está saldada.
story-is-settled = saldada
story-debt-erased = 🗑️ Se borra la deuda { $number }.
story-send-a-portrait = Envíame la imagen para el retrato de { $name }.
story-portrait-kept = 🖼️ { $name } ya tiene retrato.
story-portrait-dropped = 🖼️ { $name } se queda sin retrato.
story-portrait-too-large = Esa imagen pasa de { $megapixels } megapíxeles. Envíala más pequeña.
story-not-a-picture = No puedo leer ese archivo como imagen. Vale un JPEG, un PNG, un WebP o un GIF.
story-brought =
    🚪 { $names } { $count ->
        [one] está
       *[other] están
    } en { $channel }.
story-reminder = ⏰ { $who }, esto sigue esperándote:
story-what-befell = *Lo que ha pasado*
story-died = ⚰️ { $name } ha muerto.
story-revived = { $name } al final no había muerto.
story-torpor = ⚰️ { $name } ha caído en torpor.
story-rose = 🌘 { $name } ha salido del torpor.
story-embraced = 🦇 { $name } ha recibido el Abrazo.
story-summary-is-public = Un resumen lo lee toda la mesa. Para algo solo tuyo está `/nota`. ¿Lo publico?
story-publish = Publicar
story-no-summary = No hay ningún resumen escrito.
story-summary-erased = 🗑️ Se borra el último resumen.
story-tally =
    { $rolls ->
        [one] 1 tirada
       *[other] { $rolls } tiradas
    }, { $won } con éxito y { $botches ->
        [one] 1 pifia
       *[other] { $botches } pifias
    }
story-luck = Dados que llegaron a la dificultad: { $hits }. Lo esperable eran { $expected }.
story-no-rolls = Aún no hay tiradas que contar.
story-played-by = personaje de { $name }
