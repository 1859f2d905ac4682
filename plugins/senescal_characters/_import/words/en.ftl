import-usage = Send the sheet's file now, or paste the sheet below { $npc ->
        [1] `/npc import`
       *[0] `/sheet import`
    }. I read text, CSV, PDF, Word, Excel, LibreOffice, and JSON from the Spanish web sheet, Foundry or `/sheet export`.
import-created = 📜 { $name } ({ $kind }) joins the game, played by { $player }.
import-updated = ✏️ The sheet of { $name } is updated.
import-details-in-private = I am sending you the details in private.
export-done = 📦 The sheet of { $name }, with its notes. To bring it back, attach it with { $npc ->
        [1] `/npc import`
       *[0] `/sheet import`
    }.

## What is assumed, and its buttons

import-assumed-vampire = The sheet doesn't say what they are, so I assume a vampire.
import-assumed-ghoul = From what the sheet says, I assume a ghoul.
import-assumed-mortal = From what the sheet says, I assume a mortal.
import-assumed-exceptional = From what the sheet says, I assume an exceptional mortal.
import-assumed-virtue = It doesn't choose between { $held } and { $other }, so I take { $held } { $dots }.
import-generation-missing = It states no Generation, so I assume the { $generation }th.
import-generation-worked-out = It states no Generation. The dots of its Background make it the { $generation }th.
import-left-at-one = { $count ->
        [one] { $names } is missing, and stays at 1.
       *[other] Missing, and left at 1: { $names }.
    }
import-willpower-from-courage = Willpower is missing, so it equals Courage: { $dots }.
import-no-humanity = Humanity is missing. If they need it: `/sheet { $name }: Humanity 7`.
import-anything-wrong = Anything to correct?
import-is-vampire = A vampire
import-is-ghoul = A ghoul
import-is-mortal = A mortal
import-other-generation = Another Generation
import-which-generation = Which Generation? If it is not here, type it: `/sheet { $name }: generation 7`.
import-take-back = Take the import back
import-restored = ↩️ The sheet of { $name } is as it was before the import.
import-in-play = { $name } has been in play with this sheet, so these buttons no longer work. Change it with `/sheet`, or remove it with `/sheet delete`.
import-superseded = The sheet of { $name } has been imported again. Use the buttons of the latest import.

## What does not go into the sheet

import-unread = I didn't understand this, and I don't keep it (edit the `/sheet` to add what is missing):
import-unread-more = …and { $count } more.
import-whole-list = The whole list of what I didn't understand.
import-suggestion = (did you mean { $near }?)
import-noted = Kept in the notes, which are shown only in private: { $headings }.
import-notes-cut = The notes are over { $limit } characters, so I keep only the start.
import-webhook-dropped = The sheet held a webhook's address. I don't keep it.
import-web-blood = I don't use its blood ({ $blood }): the web sheet writes that value by itself.
import-named-after-file = “{ $name }” won't do as a name, so I use the file's. Change it with `/sheet rename`.
import-over-maximum = ⚠️ { $name }: the sheet says { $value }, but the maximum is { $most }. I leave it at { $most }.
import-kept = I keep what is in play: { $differences }.
import-difference = { $name } { $kept } (the sheet says { $written })
import-wounds-bashing = bashing damage
import-wounds-lethal = lethal damage
import-wounds-aggravated = aggravated damage
import-kept-boosts = the boosts
import-kept-torpor = whether they are in torpor
import-not-on-the-sheet = { $name } (not on the sheet)
import-kept-dead = whether they are dead

## Refusals

import-empty = The sheet is empty.
import-no-sheet = That doesn't look like a sheet: I find no trait with its dots, such as `Strength 3` or `Strength ●●●○○`.
import-other-format = I can't read that kind of file. Save it as text, CSV, Word (.docx) or Excel (.xlsx), or paste its text below the command.
import-other-json = That JSON is not a sheet that I can read: I find no rated trait in it. Paste the sheet as text.
import-other-creature = That Foundry actor is of type “{ $kind }”. I import only vampires, ghouls and mortals.
import-bad-json = The JSON is damaged or cut short (line { $line }, column { $column }). If you pasted it, attach it as a file.
import-bad-csv = The CSV opens a quote and never closes it. Save it again from the spreadsheet.
import-bad-document = The document is damaged or has a password. Save it again, or paste its text below the command.
import-pdf-scan = That PDF has no text and no fields: it looks like a scan or a photo. Send the fillable PDF, or paste the sheet as text.
import-pdf-flattened = That PDF is a printed copy of the form, and its dots can no longer be read. Send the original, kept with “Save” rather than “Print”.
import-pdf-password = That PDF has a password. Save a copy without it and send that.
import-pdf-damaged = That PDF is damaged or cut short. Save it again and send it.
import-pdf-blank = That form is blank. Fill it in, save it with your changes and send it again.
import-pdf-other-form = I don't know that form, so I can't tell which trait each dot belongs to. I read MrGone's English ones for V20 and V20 Dark Ages. Paste the sheet as text.
import-pdf-edition = I read it as the { $edition } sheet.
import-pdf-edition-assumed = The PDF doesn't say its edition, so I assume { $edition }. Check the Abilities.
import-pdf-blood = By its ticked boxes, the sheet holds { $count } blood. If you ticked what was spent, tell the Storyteller.
import-pdf-willpower = By its ticked boxes, the sheet has { $count } Willpower left. If you ticked what was spent, tell the Storyteller.
import-pdf-other-ticks = { $count ->
        [one] I can't tell which trait 1 ticked box belongs to.
       *[other] I can't tell which traits { $count } ticked boxes belong to.
    }
import-old-office = That file is from an old Word or Excel (.doc, .xls), or has a password. Save it as .docx or .xlsx, with no password.
import-other-archive = That archive is not a Word, Excel or LibreOffice document. If the sheet is inside, take it out and send it alone.
import-bad-field = The file's field “{ $field }” is not valid. Mend it, or export the sheet again.
import-key-twice = “{ $key }” is given twice, with different values. Keep just one.
import-too-much = There is too much in it for one sheet. Send only the character's part.
import-too-costly = Reading that file takes over { $seconds } seconds or { $megabytes } MB of memory. Send just the character's sheet, as text or CSV.
import-too-deep = That JSON is over { $limit } levels deep, and no sheet is.
import-unpacks-too-large = Unpacked, the document is over the limit of { $megabytes } MB. Save just the character's sheet, as text or CSV.
import-newer-version = That file is in version { $version } of the format, and this bot reads only up to version { $known }. Ask its operator to update Senescal.
import-several = The file holds several characters. Send them one at a time.
import-two-names = The sheet has two names, “{ $first }” and “{ $second }”. Send the characters one at a time.
import-file-and-text = Send a file or paste the sheet, but not both. With a file, only a name follows the command.
import-needs-name = The sheet has no name. Send it again with one after the command: { $npc ->
        [1] `/npc import Guard`
       *[0] `/sheet import Yodok`
    }.
import-name-taken = The name “{ $name }” is not free at this table. Change it in the sheet, or attach it with another: { $npc ->
        [1] `/npc import Other Name`
       *[0] `/sheet import Other Name`
    }.
import-cause-is-private = I can't import that NPC, and the cause would give its sheet away. Repeat `/npc import` in private and I will tell you.
