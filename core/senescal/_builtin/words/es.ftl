## Llegadas

greeting = 🦇 Soy *Senescal* y llevo las cuentas de vuestra partida. Para empezar:
greeting-private = 🦇 Aquí nadie nos oye. Te traeré los susurros y las tiradas secretas de tu mesa, y puedes usar cualquier orden: `/ayuda`.
first-step-core = Quien vaya a narrar (admin de la sala) escribe `/narrador`.
private-chatter = Aquí solo atiendo órdenes. Prueba `/ayuda`, o `/susurrar` para hablar con quien narra.
privacy-mode = ⚠️ Telegram me oculta la charla de { $room }: se me escapan también algunas órdenes, salvo que las escribáis respondiendo a un mensaje mío. Hacedme admin del grupo, o desactivad el modo privacidad en BotFather y volved a añadirme.
private-chat-closed = 📭 { $name }, tengo un mensaje privado para ti. Abre un chat conmigo y te lo entrego.
room-closed = 🚪 Ya no puedo escribir en { $room }. Guardo sus mensajes una semana por si vuelvo a entrar.
row-set-aside = ⚠️ Algo que tenía guardado estaba dañado. Lo he apartado y sigo sin ello; quien me aloja conserva su texto.
incoming-set-aside = ⚠️ No he podido atender un mensaje de esta sala y lo he apartado. Envíalo otra vez o avisa a quien me aloja.
mail-delayed = ⏳ Un mensaje para esta sala no consigue llegar. Sigo intentándolo.
mail-set-aside = ⚠️ No he podido entregar un mensaje en esta sala y lo he apartado. Los resultados siguen en `/historial`.
sent-set-aside = ⚠️ Un mensaje de aquí no ha llegado a otra sala. Lo he apartado; quien me aloja puede reintentarlo.
sent-without-file = ⚠️ Otra sala no ha aceptado un archivo de aquí. Solo le ha llegado el texto.
sent-expired = { $count ->
        [one] 📭 Un mensaje de aquí caducó sin llegar a otra sala.
       *[other] 📭 { $count } mensajes de aquí caducaron sin llegar a otra sala.
    }
mail-expired = { $count ->
        [one] 📭 Un mensaje para esta sala caducó sin que pudiera entregarlo.
       *[other] 📭 { $count } mensajes para esta sala caducaron sin que pudiera entregarlos.
    } Los resultados siguen en `/historial`.
unreadable = 🔒 No he podido descifrar un mensaje de { $name }. ¿Lo repites?

## Órdenes

unknown-command = No conozco la orden «{ $name }». Las tienes todas en `/ayuda todo`.
near-command =
    No conozco «{ $name }». { $count ->
        [one] ¿Querías decir { $near }?
       *[other] ¿Querías decir algo de esto?
    }
not-understood = No entiendo «{ $words }».
command-too-long = Una orden no puede pasar de { $limit } caracteres.
too-many-commands = Has pasado de { $limit } órdenes por minuto. Vuelvo a atenderte cuando acabe el minuto.
commands-too-old = ⏳ He estado fuera. No ejecuto las órdenes de hace más de un día: repetid las que hagan falta.
reply-cut = La respuesta es tan larga que la corto aquí. Prueba con menos personajes a la vez.
nested-too-deep = Hay demasiadas órdenes una dentro de otra.
only-narrator = Eso solo puede hacerlo quien narra.
no-narrator-yet = Esta mesa aún no tiene Narrador. Un admin de la sala puede serlo con `/narrador`.
only-narrator-forces = Solo quien narra puede usar `forzar`.
may-force = Añade `forzar` para saltarte la regla.
forced = (forzado por quien narra)
anonymous = No sé quién eres si escribes de forma anónima o como un canal. Usa tu propia cuenta.
choose-a-table = Juegas en varias mesas. Elige una con `/mesa usar`.
not-in-private = Eso se hace en una sala, no en privado.
only-in-private = Eso se hace en un chat privado conmigo.
sent-in-private = Te lo envío en privado.
secret-in-a-room = 🤫 { $name }, lo que se escribe aquí lo lee la sala. Los secretos, mejor en un chat privado conmigo.
secret-answered = 🤫 { $name }, te respondo en privado.
secret-withheld = 🤫 { $name }, tu mensaje lleva una orden secreta que no he ejecutado, y lo que la sigue no sale de aquí. Envíamela al principio de una línea, mejor en privado.
question-changes-table = Este chat atiende ahora a la mesa desde la que me has escrito. Puedes cambiarla con `/mesa usar`.
button-stale = Esa opción ya no sirve.
button-not-yours = Esa opción no es para ti.
accept = Aceptar
decline = Rechazar
scripted-die-too-high = Un dado de { $sides } caras no puede sacar el { $face } que pide el guion.
file-too-large = El archivo pasa del límite de { $megabytes } MB.
file-as-caption = Esa orden necesita un archivo. Adjúntalo y escribe la orden en el mismo mensaje.
private-file = Tengo el archivo. Dime ahora con qué orden lo uso.
file-unavailable = No he podido descargar el archivo. Envíalo otra vez.
network-unavailable = La red no me ha respondido y no he cambiado nada. Prueba otra vez.
table-too-busy = La mesa no ha parado de cambiar mientras lo preparaba. No he hecho nada: repítelo en un momento.
too-many-jobs = Ya hay demasiadas cosas en marcha en esta mesa. Espera a que acabe alguna.
job-failed = No he podido terminar lo que pedía /{ $command }. Referencia para quien aloja el bot: { $reference }.
apology = Algo ha fallado por mi parte y no he cambiado nada. Referencia para quien aloja el bot: { $reference }.

## Lo que no cruza el puente

attached-picture = imagen
attached-sticker = sticker
attached-voice = nota de voz
attached-audio = audio
attached-video = vídeo
attached-file = archivo
attached-location = ubicación
attached-poll = encuesta
attached-contact = contacto
attached-dice = dado animado
forwarded = reenviado de { $name }
attached-other = adjunto
attached-too-large = pasa de { $megabytes } MB
attached-lost = no se pudo descargar

## Espacio

records-full = Las fichas y demás datos de esta mesa han llegado a su límite de { $megabytes } MB. Borra los personajes o las macros que sobren, o pide a quien aloja el bot que suba `limits.records_bytes`.
journal-full = El historial de esta mesa ha llegado a su límite de { $megabytes } MB. Sigue entero, pero no cabe más. Pide a quien aloja el bot que suba `limits.journal_bytes`.
journal-nearly-full = ⚠️ El historial de esta mesa se acerca a su límite de { $megabytes } MB, y entonces no se podrá seguir jugando. Pedid a quien aloja el bot que suba `limits.journal_bytes`.
chat-full = ⚠️ La crónica deja de guardar la charla: ha llegado a su límite de { $megabytes } MB. Lo ya guardado se conserva. Si quien aloja el bot sube `limits.chat_bytes`, seguid con `/cronica si`.
files-full = Los archivos de esta mesa que esperan entrega han llegado a su límite de { $megabytes } MB. Prueba otra vez cuando lleguen.
file-not-relayed = ⚠️ Ese archivo no pasa a las otras salas: esta mesa tiene demasiados esperando entrega. Envíalo otra vez más tarde.
attached-no-space = sin espacio para reenviarlo
file-not-sent = ⚠️ No he podido enviar { $name } ({ $megabytes } MB). Pídelo otra vez. Si vuelve a fallar, esta red no lo admite: habla con quien aloja el bot.
export-too-large = La mesa ocupa más de { $megabytes } MB, demasiado para enviarla por chat. Pide a quien aloja el bot que la exporte con `senescal table export { $table } mesa.json`.
table-delete-export-waits = ⚠️ Hay una copia de `/mesa exportar` sin entregar, y se borraría con la mesa. Abre un chat privado conmigo para recibirla, o repite `/mesa borrar confirmar`.

## Ayuda

plugin-core = Mesa
help-more =
    Pregunta por cualquier orden, como en `/ayuda tirar`.
    ¿Qué quieres hacer?
help-everything = Todas las órdenes
help-topics = Pregunta por una orden o un tema: `/ayuda tirar`, `/ayuda combate`.
help-other-language = Esta mesa juega en inglés. Quien narra la pasa al español con `/idioma es`.
help-verbs-nota = anotar, apuntar, nueva nota, crear nota
help-verbs-regla = opciones
help-near = No conozco «{ $name }». ¿Querías decir `/ayuda { $near }`?
about-forcing = Quien narra puede terminar una orden con `forzar` para saltarse la regla que la impide. Queda dicho en el resultado.
for-narrators = solo para quien narra
help-ayuda = Explica una orden o un tema.
help-start = Muestra los primeros pasos.
help-narrador =
    Te nombra Narrador, o nombra a otra persona.
    También `/narrador renunciar` y `/narrador quitar ana`.
help-vincular =
    Une otra sala, de Telegram o de Matrix, a esta mesa.
    Quien narra pide un código, un admin lo escribe en la otra sala y quien narra lo acepta.
help-desvincular = Devuelve una sala a la mesa que tenía antes.
help-canal = Lleva esta sala a otro canal, con su propia escena y su combate.
help-soy = Une tus cuentas de Telegram y de Matrix.
help-mesa =
    Muestra las salas, la gente y las reglas cambiadas.
    En privado, `/mesa usar` elige mesa. Quien narra tiene `/mesa exportar` y `/mesa borrar`.
help-plugins =
    Muestra los plugins.
    Quien narra los desactiva o los activa con `/plugins nombre no` y `/plugins nombre si`.
help-regla = Muestra las reglas opcionales o cambia una.
help-zona = Muestra o cambia la zona horaria de la mesa.
help-idioma = Cambia el idioma de la mesa.
help-puente = Decide si la charla pasa de unas salas a otras.
help-deshacer =
    Deshace el último cambio.
    Quien narra puede deshacer uno anterior, respondiéndole o con su número del historial. Los demás, solo su último cambio sin dados.
help-historial = Muestra los últimos resultados, numerados.
help-nota =
    Guarda una nota que solo lees tú.
    Para borrar una: `/nota borrar 3`.
help-notas = Te envía tus notas en privado, todas o las que lleven una palabra.
help-buscar = Busca en el cuaderno de la mesa, en los resultados, en la charla guardada y en tus notas.
help-detalle = Envía en privado las cuentas completas de un resultado.
help-susurrar =
    Envía un mensaje privado entre quien narra y un jugador.
    Los jugadores no necesitan poner nombre: `/susurrar me escondo`.
    Para varios: `/susurrar Yodok y Arnaut corred`, o `todos`.
help-cronica =
    Envía la historia en un archivo.
    Con `si`, quien narra hace que guarde también la charla.

## Narradores

narrators-are = { $count ->
        [one] Narra: { $names }
       *[other] Narran: { $names }
    }
narrator-named = 🎭 *{ $name }* narra en esta mesa.
narrator-left = 🎭 *{ $name }* deja de narrar.
only-admin-narrates = Solo un admin de la sala puede hacerse Narrador. Después podrá nombrarte a ti con `/narrador` y tu nombre.
narrator-taken = Ya narra { $names }, que puede nombrarte con `/narrador` y tu nombre.
already-narrator = { $name } ya narra.
not-a-narrator = { $name } no narra en esta mesa.
no-such-person = No sé quién es «{ $name }». Responde a un mensaje suyo con esta orden, o menciona a esa persona.
recommended = Para jugar sin prisas te recomiendo:
recommend-chronicle = Guardar la charla

## Salas y canales

link-code = 🔗 Que un admin de la otra sala escriba allí `/vincular { $code }` antes de 10 minutos. Luego te pediré aquí que lo confirmes.
only-admin-links = Solo un admin de esta sala puede vincularla a una mesa.
bad-link-code = Ese código no existe, ya se usó o ha caducado. Quien narra puede pedir otro con `/vincular`.
already-at-this-table = Esta sala ya es de esa mesa. El código se escribe en la otra sala.
linked-elsewhere = Esa sala ya está vinculada a otra mesa. Antes hay que escribir en ella `/desvincular`.
link-requested = 🔗 Petición enviada. No se comparte nada hasta que la acepte quien narra.
link-question = 🔗 { $name } quiere unir *{ $room }* ({ $network }) a esta mesa. Responde `/vincular aceptar` o `/vincular rechazar`.
link-declined = 🔗 El vínculo se ha rechazado.
no-link-waiting = No hay ninguna sala esperando aquí. Pide un código con `/vincular`.
linked = 🔗 *{ $room }* se sienta a la mesa. Si usas las dos redes, une tus cuentas con `/soy`.
mixed-encryption = ⚠️ Lo que se diga en la sala cifrada se copiará a otra sin cifrar.
too-many-rooms = Una mesa no puede tener más de { $limit } salas o canales.
nothing-linked = Esta mesa no tiene ninguna sala vinculada.
which-room = ¿Qué sala? Escribe `/desvincular` y su número: { $rooms }
left-table = 🔗 Esta sala vuelve a la mesa que tenía antes.
unlinked = 🔗 *{ $room }* deja la mesa.
main-channel = Principal
no-rooms = sin salas
channel-hint = Quien narra mueve esta sala con `/canal nuevo Cripta` o `/canal Cripta`.
channel-exists = Ya hay un canal con ese nombre. Entra con `/canal { $name }`.
channel-main-stays = El canal principal no se puede borrar.
channel-has-rooms = En { $name } aún hay salas: { $rooms }. Escribe antes `/canal principal` en cada una.
channel-deleted = 🚪 Canal *{ $name }* borrado. Su historia sigue en la crónica.
already-in-channel = Esta sala ya está en el canal { $name }.
room-moved = 🚪 { $room } pasa al canal *{ $name }*.

## Cuentas

iam-code = 🪪 Escribe `/soy { $code }` desde tu otra cuenta, en una sala de esta mesa, antes de 10 minutos.
bad-iam-code = Ese código no es de esta mesa, ya se usó o ha caducado. Pide otro con `/soy`, sin nada más.
iam-same-account = Ese código es tuyo. Escríbelo desde tu otra cuenta.
iam-confirm-there = Ahora escribe `/soy aceptar` desde la primera cuenta.
iam-question = 🪪 { $asker }, ¿eres también *{ $name }* en { $network }? Responde `/soy aceptar` o `/soy rechazar`.
iam-role-changed = La otra cuenta ha empezado a narrar después de responder. Empieza de nuevo con `/soy`.
iam-declined = Las cuentas siguen separadas.
no-iam-waiting = Ninguna cuenta espera tu confirmación. Pide un código con `/soy`.
iam-joined = 🪪 *{ $name }* y *{ $other }* son la misma persona.

## La mesa

players-are = Juegan: { $names }
options-changed = Reglas cambiadas: { $options }
your-tables = Elige mesa con `/mesa usar` y su número:
table-alone = A solas, en este chat
table-chosen = Desde aquí juegas en *{ $name }*.
table-exported = La mesa entera, secretos incluidos.
table-delete-question = ⚠️ Esto borra para siempre las fichas, el historial y la crónica. Guarda antes una copia con `/mesa exportar`. Para seguir, escribe `/mesa borrar confirmar`.
table-deleted = 🗑️ { $name } ha borrado la mesa.
rule-others = (en vigor; se puede cambiar a: { $values })
rule-hint = Quien narra cambia una así: `/regla dieces repiten`.
language-now = Esta mesa juega en español. For English: `/language en`.
time-zone-now = 🕰️ Esta mesa va con la hora de { $zone }: son las { $time }.
time-zone-hint = Quien narra la cambia con `/zona Madrid`.
no-such-time-zone = No conozco la zona «{ $name }». Escribe su ciudad, como en inglés: /zona { $near }
relay-on = 🌉 La charla pasa de unas salas a otras.
relay-off = 🌉 La charla se queda en cada sala. Los resultados llegan a todas.
plugins-built-in = De serie: { $names }
no-added-plugins = No hay plugins añadidos.
no-such-plugin = «{ $name }» no es un plugin añadido, y solo esos se pueden desactivar. Mira `/plugins`.
switched-on = 🧩 { $name }: encendido
plugin-takes = Se queda con estos nombres de serie: { $names }
switched-off = 🧩 { $name }: apagado

## El historial

history-empty = Aún no ha pasado nada.
notes-added = 📝 Nota { $number } guardada. Solo la lees tú, con `/notas`.
notes-never-shared = No hay notas compartidas. Para que lo sepa la mesa, escríbelo en el chat: con `/cronica si` se guarda, y `/buscar` lo encuentra.
notes-deleted = 🗑️ Nota { $number } borrada. Decía: { $text }
notes-unknown = No tienes ninguna nota { $number }. Mira los números en `/notas`.
notes-too-long = Esa nota tiene { $length } caracteres y caben { $limit }. Divídela en varias.
notes-full = Has llegado al máximo de notas: { $limit }. Borra alguna con `/nota borrar 3`.
notes-none = Aún no tienes notas. Apunta una: `/nota Abad: debe un favor`.
notes-no-match = Ninguna de tus notas dice eso. `/notas` las muestra todas.
notes-in-file = Te muestro las { $shown } últimas. En este archivo están las { $count }.
search-usage = Dime qué busco, en { $limit } palabras como mucho: `/buscar llave`.
search-nothing = 🔎 No encuentro nada con eso.
search-nothing-here = 🔎 No lo veo en la historia de esta sala. Si está en tus notas, te llega en privado.
search-without-chat = La charla no se está guardando: quien narra lo activa con `/cronica si`.
no-such-entry = No encuentro ese resultado. Mira su número en `/historial`.
which-entry = Ese mensaje reúne varios resultados. Repite la orden con uno de estos números: { $numbers }.
not-a-result = Ese mensaje no es un resultado. Responde a uno, o usa su número de `/historial`.
nothing-to-undo = Aquí no queda nada que deshacer.
cannot-undo-that = Desde aquí no se puede deshacer: no cambió nada, ya está deshecho, es de otro canal o queda a más de { $depth } cambios.
undo-not-yours = Solo puedes deshacer tu último cambio, y si no ha pasado nada después. Pídeselo a quien narra.
undo-final = Las tiradas y el daño solo los deshace quien narra.
undo-blocked = Antes hay que deshacer el n.º { $number }, que cambió lo mismo después: { $text }
undo-blocked-elsewhere = Antes hay que deshacer el n.º { $number } en el canal { $channel }, que cambió lo mismo después.
undo-changed-since = No se puede deshacer: eso mismo ha vuelto a cambiar después.
undone = ↩️ *{ $name }* deshace el n.º { $number }.

## Susurros y crónica

whisper-to-whom = ¿A quién? Empieza por el nombre de la persona o de su personaje: `/susurrar Yodok hueles a humo`.
whisper-only-narrators = Solo puedes susurrar a quien narra: `/susurrar narrador` y tu mensaje.
whisper-which = «{ $name }» puede ser más de una persona. Menciónala, o usa su @usuario.
whisper-unknown = No sé quién es «{ $name }». Corrige el nombre o, si ahí empieza el mensaje, pon dos puntos antes: `/susurrar Yodok: tu mensaje`.
the-narrator = quien narra
whispered = 🤫 *{ $name }* susurra a { $to }:
chronicle-on = 📜 La crónica guarda lo que se escribe en las salas de esta mesa.
chronicle-off = 📜 La crónica deja de guardar la charla. Lo ya guardado se conserva.
chronicle-sent = 📜 La historia hasta hoy.
chronicle-sent-without-chat = 📜 La historia hasta hoy. Para que guarde también la charla: `/cronica si`.
chronicle-title = Crónica
chronicle-contents = Índice
chronicle-empty = La historia aún no ha empezado.
usage = Se escribe así: { $line }
for-example = Por ejemplo: { $line }
takes-one-of =
    { $count ->
        [0] { $command } no lleva nada más. Un comentario va tras `#`.
       *[other] { $command } va solo, o con: { $words }.
    }
missing = Falta un dato: { $what }.
missing-choose = Elige { $what }:
two-readings = Eso puede entenderse de varias maneras. ¿Cuál es la tuya?
which-one = «{ $typed }» puede ser: { $names }.
did-you-mean = No encuentro «{ $typed }». ¿Querías decir { $near }?
number-out-of-range = Ahí no vale «{ $typed }»: va de { $low } a { $high }.
name-over-limit = Ese nombre pasa de { $limit } letras.
nothing-to-choose = Ahora no te estoy preguntando nada. `/1`, `/2`… eligen entre mis últimos botones para ti.
choose-in-private = Lo último te lo he preguntado en privado: responde allí.
no-such-choice = Elige un número del 1 al { $count }.
acted-in-secret = 🤫 *{ $name }* hace algo en secreto.
help-examples = Ejemplos:
a-number = número
some-text = texto
a-name = nombre
a-person = persona
a-channel = canal
a-topic = tema
a-code = código
a-room = sala
a-rule = regla
a-value = valor
a-plugin = plugin
a-city = ciudad
secret-inside-a-command = Hay una orden secreta dentro de otra. Escríbela en su propia línea.
prose-withheld = 🤫 { $name }, lo que has escrito después de la orden secreta no pasa a otras salas ni a la crónica.
secret-not-deleted = ⚠️ { $name }, no he podido borrar tu mensaje secreto: bórralo tú. Lo haré yo si me dais permiso para borrar mensajes.
greeting-deletion = Dadme permiso para borrar mensajes, y quitaré de la sala los secretos que escribáis aquí.
post-too-long = Un mensaje puede llevar hasta { $limit } órdenes.
lines-not-run = Quedan sin ejecutar:
help-retractar = Retira las copias de un mensaje de las otras salas y de la crónica. Escríbela respondiendo al mensaje o a una copia.
retract-what = Escribe `/retractar` respondiendo al mensaje de una persona, o a una copia suya, de los últimos 30 días.
retract-which = Ahí hay varios mensajes. ¿Cuál retiro?
retract-not-yours = Solo puede retirarlo quien lo escribió, o quien narra.
retracted = He retirado sus copias.
secret-and-public = Una orden no puede ser secreta y pública a la vez.
help-revelar = Da a conocer un PNJ, un arma, un poder o una tarea que preparaste en privado. Sin nombre, te dice qué sigue oculto.
revealed = 👁️ Sale a la luz: { $names }.
still-hidden = 🙈 Sigue oculto: { $names }. Se da a conocer con `/revelar` y su nombre.
nothing-hidden = No hay nada oculto.
nothing-hidden-so = No hay nada oculto que se llame «{ $name }». Escribe su nombre entero; `/revelar` te da la lista.
narrator-asked = 🎭 { $name } pide narrar en esta mesa. { $names }: acepta con `/narrador` y su nombre, o responde `/narrador rechazar`. Si nadie se opone en { $days } días, narrará sin leer los secretos anteriores.
narrator-asked-already = Ya lo has pedido. Falta que responda { $names }.
narrator-declined = 🎭 Quien narra rechaza la petición de { $names }.
no-candidacy = Nadie espera respuesta para narrar.
narrator-reads-from-now = Los susurros y las tiradas secretas de antes quedan fuera de su alcance.
export-holds-secrets = La exportación lleva secretos de antes de que narraras. Pídesela a quien me aloja: esta mesa es `{ $table }`.
rolled-in-secret = 🎲 *{ $name }* tira en secreto.
key-is-late = 🔑 { $name }, aún no me ha llegado la clave de tu mensaje. No lo repitas: lo atiendo en cuanto llegue, y la espero un día.
rewound = ⏪ Me han restaurado desde una copia de seguridad, y he olvidado lo que se jugó aquí después de ella. No repito esas órdenes: mirad `/historial` y rehaced lo que falte.
membership-unconfirmed = No puedo confirmar que sigas en la sala de tu mesa, así que aquí no te atiendo. Si sigues en ella, pide que me hagan admin del grupo. Con `/mesa` eliges otra.
sent-to-a-stranger = No he entregado un mensaje privado, porque no puedo confirmar que quien lo recibe siga en la mesa. Si sigue en ella, hacedme admin del grupo, y podrá leerlo con `/historial`.
edit-not-run = No ejecuto nada de esta edición, para no repetir lo que ya se cumplió. Envía en otro mensaje las órdenes que falten.
file-withheld = 📎 { $name }, tu archivo no pasa a otras salas, porque iba con una orden secreta o que no se cumplió. Envíalo solo si quieres que lo vean.
command-in-mid-line = Solo ejecuto las órdenes que empiezan una línea. ¿Querías dar esta?
working-title = Cuentas
choose = Elige:
chronicle-cast = Personajes
chronicle-notes = Apuntes de la mesa
chronicle-goes-on = 📜 La historia no cabe en un tomo. El siguiente: { $line }
a-day = aaaa-mm-dd
no-such-day = «{ $typed }» no es una fecha.
plugin-is-a-network = { $name } conecta una red de chat, y solo puede apagarlo quien aloja el bot. Para sacar una sala de la mesa, `/desvincular`.
struck-words = «{ $typed }» está tachado, y no sé si cuenta. Bórralo, o quítale el tachado.
