## Arrivals

greeting = 🦇 I am *Senescal*, and I keep the books of your game. To begin:
greeting-private = 🦇 Nobody hears us here. I will bring you your table's whispers and secret rolls, and you can use any command: `/help`.
first-step-core = Whoever will run the game (a room admin) types `/storyteller`.
private-chatter = I only take commands here. Try `/help`, or `/whisper` to talk to the Storyteller.
privacy-mode = ⚠️ Telegram hides the chat of { $room } from me: I miss some commands too, unless you type them in reply to a message of mine. Make me a group admin, or turn privacy mode off in BotFather and add me again.
private-chat-closed = 📭 { $name }, I have a private message for you. Open a chat with me and I will deliver it.
room-closed = 🚪 I can no longer write in { $room }. I will keep its messages for a week in case I am let back in.
row-set-aside = ⚠️ Something I had stored was damaged. I have set it aside and go on without it; whoever hosts me has its text.
incoming-set-aside = ⚠️ I could not handle a message from this room, and have set it aside. Send it again, or tell whoever hosts me.
mail-delayed = ⏳ A message for this room is not getting through. I am still trying.
mail-set-aside = ⚠️ I could not deliver a message to this room, and have set it aside. Results are still in `/history`.
sent-set-aside = ⚠️ A message from here did not reach another room. I have set it aside; whoever hosts me can retry it.
sent-without-file = ⚠️ Another room would not take a file from here. It got only the text.
sent-expired = { $count ->
        [one] 📭 One message from here expired before it reached another room.
       *[other] 📭 { $count } messages from here expired before they reached another room.
    }
mail-expired = { $count ->
        [one] 📭 One message for this room expired before I could deliver it.
       *[other] 📭 { $count } messages for this room expired before I could deliver them.
    } The results are still in `/history`.
unreadable = 🔒 I could not decrypt a message from { $name }. Please send it again.

## Commands

unknown-command = I don't know the command “{ $name }”. They are all in `/help all`.
near-command =
    I do not know “{ $name }”. { $count ->
        [one] Did you mean { $near }?
       *[other] Did you mean one of these?
    }
not-understood = I don't understand “{ $words }”.
command-too-long = A command can have { $limit } characters at most.
too-many-commands = That is more than { $limit } commands in a minute. I will listen again when the minute is over.
commands-too-old = ⏳ I was away. I don't run commands over a day old, so repeat any that you still need.
reply-cut = The answer is so long that I cut it here. Try fewer characters at a time.
nested-too-deep = That is too many commands inside one another.
only-narrator = Only a Storyteller can do that.
no-narrator-yet = This table has no Storyteller yet. A room admin can take the role with `/storyteller`.
only-narrator-forces = Only a Storyteller can use `force`.
may-force = Add `force` to overrule this.
forced = (forced by the Storyteller)
anonymous = I can't tell who you are when you post anonymously or as a channel. Use your own account.
choose-a-table = You play at several tables. Pick one with `/table use`.
not-in-private = That is done in a room, not in private.
only-in-private = That is done in a private chat with me.
sent-in-private = I am sending it to you in private.
secret-in-a-room = 🤫 { $name }, the room reads what is typed here. Secrets are safer in a private chat with me.
secret-answered = 🤫 { $name }, I answer in private.
secret-withheld = 🤫 { $name }, your message holds a secret command that I have not run, and what follows it stays here. Send it at the start of a line, best in private.
question-changes-table = This chat now acts at the table that you wrote from. `/table use` changes that.
button-stale = That choice no longer works.
button-not-yours = That choice is not for you.
accept = Accept
decline = Decline
scripted-die-too-high = A die of { $sides } sides cannot show the scripted { $face }.
file-too-large = The file is over the limit of { $megabytes } MB.
file-as-caption = That command needs a file. Send the file with the command as its caption.
private-file = I have the file. Now type the command that it is for.
file-unavailable = I could not download the file. Send it again.
network-unavailable = The network did not answer me, and I changed nothing. Try again.
table-too-busy = The table kept changing while I worked on that. I did nothing: send it again in a moment.
too-many-jobs = This table has too much under way already. Wait for something to finish.
job-failed = I could not finish what /{ $command } asked for. Reference for whoever hosts the bot: { $reference }.
apology = Something went wrong on my side, and I changed nothing. Reference for whoever hosts the bot: { $reference }.

## What does not cross the bridge

attached-picture = picture
attached-sticker = sticker
attached-voice = voice note
attached-audio = audio
attached-video = video
attached-file = file
attached-location = location
attached-poll = poll
attached-contact = contact
attached-dice = animated die
forwarded = forwarded from { $name }
attached-other = attachment
attached-too-large = over { $megabytes } MB
attached-lost = could not be downloaded

## Space

records-full = This table's sheets and other data have reached their limit of { $megabytes } MB. Delete characters or macros that you don't need, or ask whoever hosts the bot to raise `limits.records_bytes`.
journal-full = This table's history has reached its limit of { $megabytes } MB. It is whole, but no more fits. Ask whoever hosts the bot to raise `limits.journal_bytes`.
journal-nearly-full = ⚠️ This table's history is near its limit of { $megabytes } MB, and play will stop there. Ask whoever hosts the bot to raise `limits.journal_bytes`.
chat-full = ⚠️ The chronicle stops keeping chat: it has reached its limit of { $megabytes } MB. What it has is kept. If whoever hosts the bot raises `limits.chat_bytes`, go on with `/chronicle yes`.
files-full = This table's undelivered files have reached their limit of { $megabytes } MB. Try again once they arrive.
file-not-relayed = ⚠️ That file does not go to the other rooms: this table has too many waiting to be delivered. Send it again later.
attached-no-space = no space to relay it
file-not-sent = ⚠️ I could not send { $name } ({ $megabytes } MB). Ask for it again. If it fails again, this network does not take it: talk to whoever hosts the bot.
export-too-large = The table takes more than { $megabytes } MB, too much to send by chat. Ask whoever hosts the bot to export it with `senescal table export { $table } table.json`.
table-delete-export-waits = ⚠️ A copy from `/table export` has not been delivered, and would be deleted with the table. Open a private chat with me to get it, or repeat `/table delete confirm`.

## Help

plugin-core = Table
help-more =
    Ask about any command, as in `/help roll`.
    What would you like to do?
help-everything = All commands
help-topics = Ask about a command or a topic: `/help roll`, `/help combat`.
help-other-language = This table plays in Spanish (`/ayuda`). A Storyteller switches it with `/language en`.
help-verbs-nota = jot, new note, create note
help-verbs-regla = houserules
help-near = I don't know “{ $name }”. Did you mean `/help { $near }`?
about-forcing = A Storyteller can end a command with `force` to overrule what refuses it. The result says so.
for-narrators = Storytellers only
help-ayuda = Explains a command or a topic.
help-start = Shows the first steps.
help-narrador =
    Takes the Storyteller's role, or gives it to someone.
    Also `/storyteller resign` and `/storyteller remove ana`.
help-vincular =
    Joins another room, on Telegram or Matrix, to this table.
    A Storyteller asks for a code, an admin types it in the other room, and the Storyteller accepts.
help-desvincular = Sends a room back to the table it had before.
help-canal = Moves this room to another channel, with its own scene and combat.
help-soy = Joins your Telegram and Matrix accounts.
help-mesa =
    Shows the rooms, the people and the changed rules.
    In private, `/table use` picks a table. A Storyteller has `/table export` and `/table delete`.
help-plugins =
    Lists the plugins.
    A Storyteller switches one with `/plugins name off` and `/plugins name on`.
help-regla = Lists the optional rules, or changes one.
help-zona = Shows or changes the table's time zone.
help-idioma = Changes the table's language.
help-puente = Turns the relay of chat between rooms on or off.
help-deshacer =
    Takes back the last change.
    A Storyteller can undo an earlier one, as a reply to it or by its number in the history. Others can undo only their own last change, if it rolled no dice.
help-historial = Shows the latest results, numbered.
help-nota =
    Keeps a note that only you read.
    To delete one: `/note delete 3`.
help-notas = Sends you your notes in private: all, or those with a word.
help-buscar = Searches the table's notebook, the results, the kept chat and your notes.
help-detalle = Sends a result's full working in private.
help-susurrar =
    Sends a private line between a Storyteller and a player.
    Players need no name: `/whisper I hide`.
    For several: `/whisper Yodok and Arnaut run`, or `everyone`.
help-cronica =
    Sends the story as a file.
    With `yes`, a Storyteller makes it keep the chat too.

## Storytellers

narrators-are = { $count ->
        [one] Storyteller: { $names }
       *[other] Storytellers: { $names }
    }
narrator-named = 🎭 *{ $name }* is a Storyteller at this table.
narrator-left = 🎭 *{ $name }* is no longer a Storyteller.
only-admin-narrates = Only a room admin can take the Storyteller's role. They can then give it to you with `/storyteller` and your name.
narrator-taken = The game is run by { $names }, who can appoint you with `/storyteller` and your name.
already-narrator = { $name } is a Storyteller already.
not-a-narrator = { $name } is not a Storyteller at this table.
no-such-person = I don't know who “{ $name }” is. Reply to one of their messages with this command, or mention them.
recommended = For unhurried play I recommend:
recommend-chronicle = Keep the chat

## Rooms and channels

link-code = 🔗 Have an admin of the other room type `/link { $code }` there within 10 minutes. I will then ask you here to confirm.
only-admin-links = Only an admin of this room can link it to a table.
bad-link-code = That code is wrong, used or expired. A Storyteller can get another with `/link`.
already-at-this-table = This room is at that table already. The code goes in the other room.
linked-elsewhere = That room is linked to another table. Type `/unlink` in it first.
link-requested = 🔗 Request sent. Nothing is shared until a Storyteller accepts it.
link-question = 🔗 { $name } wants to join *{ $room }* ({ $network }) to this table. Answer `/link accept` or `/link decline`.
link-declined = 🔗 The link was declined.
no-link-waiting = No room is waiting here. Get a code with `/link`.
linked = 🔗 *{ $room }* joins the table. If you use both networks, join your accounts with `/iam`.
mixed-encryption = ⚠️ What is said in the encrypted room will be copied to one that is not encrypted.
too-many-rooms = A table can have { $limit } rooms or channels at most.
nothing-linked = No room is linked to this table.
which-room = Which room? Type `/unlink` and its number: { $rooms }
left-table = 🔗 This room is back at the table it had before.
unlinked = 🔗 *{ $room }* leaves the table.
main-channel = Main
no-rooms = no rooms
channel-hint = A Storyteller moves this room with `/channel new Crypt` or `/channel Crypt`.
channel-exists = A channel has that name already. Enter it with `/channel { $name }`.
channel-main-stays = The main channel cannot be deleted.
channel-has-rooms = { $name } still has rooms: { $rooms }. First type `/channel main` in each.
channel-deleted = 🚪 The channel *{ $name }* is deleted. Its story stays in the chronicle.
already-in-channel = This room is in the channel { $name } already.
room-moved = 🚪 { $room } moves to the channel *{ $name }*.

## Accounts

iam-code = 🪪 Type `/iam { $code }` from your other account, in a room of this table, within 10 minutes.
bad-iam-code = That code is used, expired or not from this table. Get another with `/iam` on its own.
iam-same-account = That code is your own. Type it from your other account.
iam-confirm-there = Now type `/iam accept` from the first account.
iam-question = 🪪 { $asker }, are you also *{ $name }* on { $network }? Answer `/iam accept` or `/iam decline`.
iam-role-changed = The other account became a Storyteller after it answered. Start again with `/iam`.
iam-declined = The accounts stay apart.
no-iam-waiting = No account is waiting for you to confirm. Get a code with `/iam`.
iam-joined = 🪪 *{ $name }* and *{ $other }* are the same person.

## The table

players-are = Players: { $names }
options-changed = Changed rules: { $options }
your-tables = Pick a table with `/table use` and its number:
table-alone = Alone, in this chat
table-chosen = From here you play at *{ $name }*.
table-exported = The whole table, secrets included.
table-delete-question = ⚠️ This deletes the sheets, the history and the chronicle for good. Keep a copy first with `/table export`. To go on, type `/table delete confirm`.
table-deleted = 🗑️ { $name } has deleted the table.
rule-others = (in force; it can be changed to: { $values })
rule-hint = A Storyteller changes one like this: `/rule tens reroll`.
language-now = This table plays in English. En español: `/idioma es`.
time-zone-now = 🕰️ This table keeps the time of { $zone }, where it is { $time }.
time-zone-hint = A Storyteller changes it with `/timezone London`.
no-such-time-zone = I don't know the zone “{ $name }”. Type its city: /timezone { $near }
relay-on = 🌉 Chat is carried between the rooms.
relay-off = 🌉 Chat stays in each room. Results reach them all.
plugins-built-in = Built in: { $names }
no-added-plugins = No plugins have been added.
no-such-plugin = “{ $name }” is not an added plugin, and only those can be switched. See `/plugins`.
switched-on = 🧩 { $name }: on
plugin-takes = In place of the built-in ones, it has: { $names }
switched-off = 🧩 { $name }: off

## The history

history-empty = Nothing has happened yet.
notes-added = 📝 Note { $number } is kept. Only you read it, with `/notes`.
notes-never-shared = There are no shared notes. To tell the table, write it in the chat: `/chronicle yes` keeps it, and `/search` finds it.
notes-deleted = 🗑️ Note { $number } is deleted. It said: { $text }
notes-unknown = You have no note { $number }. Look the numbers up in `/notes`.
notes-too-long = That note has { $length } characters, and { $limit } fit. Split it up.
notes-full = You have reached the most notes: { $limit }. Delete one with `/note delete 3`.
notes-none = You have no notes yet. Make one: `/note Abbot: owes a favour`.
notes-no-match = None of your notes says that. `/notes` shows them all.
notes-in-file = I am showing the last { $shown }. This file has all { $count }.
search-usage = Tell me what to look for, in { $limit } words at most: `/search key`.
search-nothing = 🔎 I find nothing with that.
search-nothing-here = 🔎 I do not see it in this room's story. If it is in your notes, it reaches you in private.
search-without-chat = Chat is not being kept: a Storyteller turns that on with `/chronicle yes`.
no-such-entry = I can't find that result. Look its number up in `/history`.
which-entry = That message holds several results. Repeat the command with one of these numbers: { $numbers }.
not-a-result = That message is not a result. Reply to one, or use its number from `/history`.
nothing-to-undo = There is nothing left to undo here.
cannot-undo-that = That can't be undone from here: it changed nothing, is undone already, belongs to another channel or is over { $depth } changes back.
undo-not-yours = You can undo only your own last change, and only if nothing has happened since. Ask the Storyteller.
undo-final = Only a Storyteller can undo rolls and damage.
undo-blocked = Undo no. { $number } first, which changed the same thing later: { $text }
undo-blocked-elsewhere = Undo no. { $number } first, in the channel { $channel }. It changed the same thing later.
undo-changed-since = That can't be undone: the same thing has changed again since.
undone = ↩️ *{ $name }* undoes no. { $number }.

## Whispers and the chronicle

whisper-to-whom = To whom? Start with the name of the person or of their character: `/whisper Yodok you smell smoke`.
whisper-only-narrators = You can only whisper to a Storyteller: `/whisper storyteller` and your message.
whisper-which = “{ $name }” could be more than one person. Mention them, or use their @username.
whisper-unknown = I do not know who “{ $name }” is. Correct the name or, if the message starts there, put a colon first: `/whisper Yodok: your message`.
the-narrator = the Storyteller
whispered = 🤫 *{ $name }* whispers to { $to }:
chronicle-on = 📜 The chronicle keeps what is written in this table's rooms.
chronicle-off = 📜 The chronicle stops keeping the chat. What it has kept stays.
chronicle-sent = 📜 The story so far.
chronicle-sent-without-chat = 📜 The story so far. To have it keep the chat too: `/chronicle yes`.
chronicle-title = Chronicle
chronicle-contents = Contents
chronicle-empty = The story has not begun yet.
usage = It goes like this: { $line }
for-example = For example: { $line }
takes-one-of =
    { $count ->
        [0] { $command } takes nothing else. A comment goes after `#`.
       *[other] { $command } goes alone, or with: { $words }.
    }
missing = Something is missing: { $what }.
missing-choose = Choose the { $what }:
two-readings = That can be read in more than one way. Which is yours?
which-one = “{ $typed }” may be: { $names }.
did-you-mean = I cannot find “{ $typed }”. Did you mean { $near }?
number-out-of-range = “{ $typed }” does not fit there: it goes from { $low } to { $high }.
name-over-limit = That name is over { $limit } letters long.
nothing-to-choose = I am not asking you anything now. `/1`, `/2`… choose among my latest buttons for you.
choose-in-private = My last question to you was in private: answer it there.
no-such-choice = Choose a number from 1 to { $count }.
acted-in-secret = 🤫 *{ $name }* does something in secret.
help-examples = Examples:
a-number = number
some-text = text
a-name = name
a-person = person
a-channel = channel
a-topic = topic
a-code = code
a-room = room
a-rule = rule
a-value = value
a-plugin = plugin
a-city = city
secret-inside-a-command = There is a secret command inside another. Put it on a line of its own.
prose-withheld = 🤫 { $name }, what you wrote after the secret command goes neither to other rooms nor to the chronicle.
secret-not-deleted = ⚠️ { $name }, I could not delete your secret message, so please delete it yourself. I will do it if you let me delete messages here.
greeting-deletion = Let me delete messages, and I will clear away the secrets that you type in this room.
post-too-long = A message may hold up to { $limit } commands.
lines-not-run = These did not run:
help-retractar = Takes the copies of a message out of the other rooms and the chronicle. Send it as a reply to the message or to a copy.
retract-what = Send `/retract` as a reply to a person's message from the last 30 days, or to a copy of one.
retract-which = That holds several messages. Which one do I take back?
retract-not-yours = Only its author or a Storyteller can take it back.
retracted = I have taken its copies back.
secret-and-public = A command cannot be both secret and public.
help-revelar = Makes known an NPC, a weapon, a power or a task that you prepared in private. With no name, it tells you what is still hidden.
revealed = 👁️ Now known: { $names }.
still-hidden = 🙈 Still hidden: { $names }. Type `/reveal` and a name to make it known.
nothing-hidden = Nothing is hidden.
nothing-hidden-so = Nothing hidden is called “{ $name }”. Type its whole name; `/reveal` gives you the list.
narrator-asked = 🎭 { $name } asks to be a Storyteller here. { $names }: accept with `/storyteller` and their name, or answer `/storyteller decline`. If nobody objects in { $days } days, they get the role without the earlier secrets.
narrator-asked-already = You have asked already. { $names } has yet to answer.
narrator-declined = 🎭 The Storyteller declines the request from { $names }.
no-candidacy = Nobody is waiting to become a Storyteller.
narrator-reads-from-now = Earlier whispers and secret rolls stay out of their reach.
export-holds-secrets = The export holds secrets from before you had the role. Ask whoever hosts me for it: this table is `{ $table }`.
rolled-in-secret = 🎲 *{ $name }* rolls in secret.
key-is-late = 🔑 { $name }, the key to your message has not reached me yet. Do not send it again: I will deal with it when the key comes, and I wait a day for it.
rewound = ⏪ I have been restored from a backup, and have forgotten what was played here after it. I do not run those commands again: see `/history`, and redo what is missing.
membership-unconfirmed = I cannot confirm that you are still in your table's room, so I cannot serve you here. If you are, ask for me to be made an admin of the group. `/table` picks another.
sent-to-a-stranger = I have not delivered a private message, because I cannot confirm that its reader is still at the table. If they are, make me an admin of the group, and they can read it with `/history`.
edit-not-run = I run nothing from this edit, so as not to repeat what has already run. Send the missing commands in another message.
file-withheld = 📎 { $name }, your file goes to no other room, because it came with a secret command or one that did not run. Send it alone if you want them to see it.
command-in-mid-line = I run only the commands that start a line. Did you mean to give this one?
working-title = Working
choose = Choose:
chronicle-cast = The cast
chronicle-notes = The table's bookkeeping
chronicle-goes-on = 📜 The story does not fit in one volume. For the next: { $line }
a-day = yyyy-mm-dd
no-such-day = “{ $typed }” is not a date.
plugin-is-a-network = { $name } connects a chat network, which only the bot's host can switch off. To take a room out of the table, use `/unlink`.
struck-words = “{ $typed }” is struck out, and I cannot tell whether it counts. Delete it, or remove the strike.
