import-usage = Envía ahora el archivo de la ficha, o pégala debajo de { $npc ->
        [1] `/pnj importar`
       *[0] `/ficha importar`
    }. Leo texto, CSV, PDF, Word, Excel, LibreOffice y el JSON de la hoja web, de Foundry o de `/ficha exportar`.
import-created = 📜 { $name } ({ $kind }) entra en juego como personaje de { $player }.
import-updated = ✏️ Ficha de { $name } actualizada.
import-details-in-private = Te envío los detalles en privado.
export-done = 📦 La ficha de { $name }, con sus notas. Para recuperarla, adjúntala con { $npc ->
        [1] `/pnj importar`
       *[0] `/ficha importar`
    }.

## Lo que se supone, y sus botones

import-assumed-vampire = La ficha no dice qué es: supongo que un vampiro.
import-assumed-ghoul = Por lo que dice la ficha, supongo que es un ghoul.
import-assumed-mortal = Por lo que dice la ficha, supongo que es mortal.
import-assumed-exceptional = Por lo que dice la ficha, supongo que es un mortal excepcional.
import-assumed-virtue = No elige entre { $held } y { $other }: tomo { $held } { $dots }.
import-generation-missing = No dice su Generación: supongo la { $generation }.ª.
import-generation-worked-out = No dice su Generación: por los puntos de su Trasfondo, es la { $generation }.ª.
import-left-at-one = { $count ->
        [one] Falta { $names }: se queda en 1.
       *[other] Faltan, y se quedan en 1: { $names }.
    }
import-willpower-from-courage = Falta su Fuerza de Voluntad: la igualo a su Coraje, { $dots }.
import-no-humanity = Falta su Humanidad. Si la necesita: `/ficha { $name }: Humanidad 7`.
import-anything-wrong = ¿Hay algo que corregir?
import-is-vampire = Es vampiro
import-is-ghoul = Es ghoul
import-is-mortal = Es mortal
import-other-generation = Otra Generación
import-which-generation = ¿De qué Generación es? Si no está aquí, escríbela: `/ficha { $name }: generación 7`.
import-take-back = Anular la importación
import-restored = ↩️ La ficha de { $name } vuelve a ser la de antes de importarla.
import-in-play = { $name } ya ha jugado con esta ficha, así que estos botones ya no valen. Cámbiala con `/ficha`, o bórrala con `/ficha borrar`.
import-superseded = La ficha de { $name } se ha vuelto a importar. Usa los botones de la última importación.

## Lo que no entra en la ficha

import-unread = No he entendido esto, y no lo guardo (añade lo que falte editando la `/ficha`):
import-unread-more = …y { $count } más.
import-whole-list = La lista completa de lo que no he entendido.
import-suggestion = (¿querías decir { $near }?)
import-noted = Guardado en las notas, que solo se ven en privado: { $headings }.
import-notes-cut = Las notas pasan de { $limit } caracteres: guardo solo el principio.
import-webhook-dropped = La ficha traía la dirección de un webhook. No la guardo.
import-web-blood = No uso su sangre ({ $blood }): es el valor que la hoja web pone por su cuenta.
import-named-after-file = «{ $name }» no sirve como nombre, así que uso el del archivo. Cámbialo con `/ficha renombrar`.
import-over-maximum = ⚠️ { $name }: la ficha dice { $value }, pero su máximo es { $most }. Lo dejo en { $most }.
import-kept = Conservo lo que lleva en juego: { $differences }.
import-difference = { $name } { $kept } (la ficha dice { $written })
import-wounds-bashing = daño contundente
import-wounds-lethal = daño letal
import-wounds-aggravated = daño agravado
import-kept-boosts = sus aumentos
import-kept-torpor = si está en torpor
import-not-on-the-sheet = { $name } (no está en la ficha)
import-kept-dead = si ha muerto

## Rechazos

import-empty = La ficha está vacía.
import-no-sheet = Eso no parece una ficha: no encuentro ningún rasgo con sus puntos, como `Fuerza 3` o `Fuerza ●●●○○`.
import-other-format = No sé leer ese tipo de archivo. Guárdalo como texto, CSV, Word (.docx) o Excel (.xlsx), o pega su texto debajo de la orden.
import-other-json = Ese JSON no es una ficha que sepa leer: no encuentro en él ningún rasgo con sus puntos. Pega la ficha como texto.
import-other-creature = Ese actor de Foundry es de tipo «{ $kind }». Solo importo vampiros, ghouls y mortales.
import-bad-json = El JSON está dañado o cortado (línea { $line }, columna { $column }). Si lo has pegado, adjúntalo como archivo.
import-bad-csv = El CSV abre unas comillas y no las cierra. Guárdalo de nuevo desde la hoja de cálculo.
import-bad-document = El documento está dañado o tiene contraseña. Guárdalo de nuevo, o pega su texto debajo de la orden.
import-pdf-scan = Ese PDF no tiene texto ni campos: parece escaneado o una foto. Envía el PDF rellenable o pega la ficha como texto.
import-pdf-flattened = Ese PDF es una copia impresa del formulario, y sus puntos ya no se pueden leer. Envía el original, guardado con «Guardar» en vez de «Imprimir».
import-pdf-password = Ese PDF tiene contraseña. Guarda una copia sin ella y envíala.
import-pdf-damaged = Ese PDF está dañado o cortado. Guárdalo de nuevo y envíalo.
import-pdf-blank = Ese formulario está en blanco. Rellénalo, guárdalo con los cambios y envíalo de nuevo.
import-pdf-other-form = No conozco ese formulario, y no sé de qué rasgo es cada punto. Leo los de MrGone en inglés para V20 y V20 Dark Ages. Pega la ficha como texto.
import-pdf-edition = La he leído como la hoja de { $edition }.
import-pdf-edition-assumed = El PDF no dice su edición, y supongo que es { $edition }. Revisa las Habilidades.
import-pdf-blood = Por las casillas marcadas, la hoja tiene { $count } de sangre. Si marcabas la gastada, díselo al Narrador.
import-pdf-willpower = Por las casillas marcadas, a la hoja le quedan { $count } de Fuerza de Voluntad. Si marcabas la gastada, díselo al Narrador.
import-pdf-other-ticks = { $count ->
        [one] Hay 1 casilla marcada que no sé de qué rasgo es.
       *[other] Hay { $count } casillas marcadas que no sé de qué rasgo son.
    }
import-old-office = Ese archivo es de un Word o un Excel antiguo (.doc, .xls), o tiene contraseña. Guárdalo como .docx o .xlsx, sin contraseña.
import-other-archive = Ese archivo comprimido no es un documento de Word, Excel ni LibreOffice. Si la ficha va dentro, sácala y envíala sola.
import-bad-field = El campo «{ $field }» del archivo no es válido. Corrígelo o exporta la ficha de nuevo.
import-key-twice = «{ $key }» aparece dos veces, con valores distintos. Deja solo uno.
import-too-much = Hay demasiado contenido para ser una sola ficha. Envía solo la parte del personaje.
import-too-costly = Leer ese archivo lleva más de { $seconds } segundos o de { $megabytes } MB de memoria. Envía solo la ficha del personaje, como texto o CSV.
import-too-deep = Ese JSON tiene más de { $limit } niveles, y ninguna ficha los tiene.
import-unpacks-too-large = Descomprimido, el documento pasa del límite de { $megabytes } MB. Guarda solo la ficha del personaje, como texto o CSV.
import-newer-version = Ese archivo es de la versión { $version } del formato, y este bot solo lee hasta la { $known }. Pide a quien lo aloja que actualice Senescal.
import-several = El archivo trae varios personajes. Envíalos de uno en uno.
import-two-names = La ficha trae dos nombres, «{ $first }» y «{ $second }». Envía los personajes de uno en uno.
import-file-and-text = Envía un archivo o pega la ficha, pero no las dos cosas. Con un archivo, tras la orden solo va el nombre.
import-needs-name = La ficha no trae nombre. Envíala de nuevo con él tras la orden: { $npc ->
        [1] `/pnj importar Guardia`
       *[0] `/ficha importar Yodok`
    }.
import-name-taken = El nombre «{ $name }» no está libre en esta mesa. Cámbialo en la ficha, o adjúntala con otro: { $npc ->
        [1] `/pnj importar Otro Nombre`
       *[0] `/ficha importar Otro Nombre`
    }.
import-cause-is-private = No puedo importar ese PNJ, y la causa revelaría su ficha. Repite `/pnj importar` en privado y te la digo.
