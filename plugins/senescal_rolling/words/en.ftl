plugin-rolling = Dice
help-job-roll =
    🎲 *Roll dice*
    `/roll 5`: five dice, at difficulty 6.
    `/roll dexterity+stealth d7`: from your sheet, at difficulty 7.
    Add `spec` for a specialty, or `wp` to spend Willpower.
    `/roll strength against Arnaut`: a contest.
    `/secret wits`, in private: only for you and the Storyteller.
help-verbs-tirar = throw
help-verbs-pedir = request
first-step-rolling = Play! `/roll 5`, or with a sheet `/roll dexterity+stealth d7`.
option-dieces = With a specialty, each 10 counts twice or adds a die.
option-disciplinas_fisicas = Whether Celerity and Potence add to Dexterity and Strength.
help-tirar =
    Rolls a pool: a number, or traits from your sheet.
    `d7` is the difficulty (6 unless you say), `spec` is a specialty and `wp` spends Willpower. It uses no action in combat.
    With `against Name` it is a contest, and `3x` before it repeats it.
help-secreta = Rolls, or runs a command, in secret: only you and the Storytellers see it.
help-oculta = Rolls for a character, and nobody else learns of it.
help-dados = Rolls dice of any kind and adds them up.
help-prob = Works out a roll's chances without rolling it.
help-macro =
    Saves a roll under a name.
    Use it with `/roll acechar +1`, and drop it with `/macro delete acechar`.
help-pedir = Asks for a roll, or a command such as `frenzy`, which is made with a button.

pool = { $count ->
        [one] 1 die
       *[other] { $count } dice
    }, diff. { $difficulty }
with-specialty = specialty
with-willpower = +1 success from Willpower
with-automatic = { $count ->
        [one] +1 automatic success
       *[other] +{ $count } automatic successes
    }
part-other-virtue = { $name } (in place of { $asked })
part-wounds = wounds
botch = botch!
successes = { $count ->
        [0] failure
        [one] 1 success
       *[other] { $count } successes
    }
odds = Success *{ $success } %* · botch { $botch } % · mean { $mean }

roll-what = Tell me what to roll: `/roll 5`, `/roll 5 d7` or `/roll dexterity+brawl`.
roll-unclear = I don't understand “{ $text }” in a roll. Write it like this: `/roll dexterity+brawl-1 d7 # comment`.
roll-unfinished = The roll breaks off: something is missing after the last sign.
roll-flag-explodes = “{ $flag }” is not used here. Add `spec` for a specialty: tens count double or roll again, as `/rule tens` says.
roll-flag-ones = Leave out “{ $flag }”: only ones cancel here, and I count botches myself. `/roll 5 d7` is enough.
roll-flag-unknown = “{ $flag }” is not used here: every die counts, and none is rolled again. `/roll 5 d7` is enough.
too-many-terms = A roll can add up { $limit } things at most.
stray-number = What is that { $number }? For a difficulty type `d{ $number }`, and to add dice `+{ $number }`. I take each trait's dots from the sheet.
not-d10 = Pools are of d10s. For other dice: `/dice { $count }d{ $sides }`.
d10-or-difficulty = Pools are of d10s. For difficulty { $sides }, leave a space: `/roll { $count } d{ $sides }`. To add dice up: `/dice { $count }d{ $sides }`.
bad-difficulty = Difficulty goes from 2 to 10. To add dice, put a `+` before them.
two-difficulties = That gives two difficulties, { $first } and { $second }. To add dice, put a `+` before them.
too-many-dice = At most { $limit } dice can be rolled at once.
difficulty-secret = secret
empty-pool = No dice are left to roll{ $working }. It takes at least one.
no-humanity = { $name } has no Humanity yet. Choose it with `/sheet Humanity 7`.
bad-die = It takes at least one die, of 2 to { $limit } sides.
macro-limits = You can keep { $count } macros, of up to { $length } characters.
macro-saved = 📌 *{ $player }* saves `/roll { $name }` = { $roll }
macro-deleted = 📌 *{ $player }* deletes their macro “{ $name }”.
no-such-macro = You have no macro “{ $name }”. See yours with `/macro`.
ask-in-secret = A roll is not asked for in secret. So that only you see the result: `/ask all blind wits + alertness`. To roll without their knowing: `/blind all wits + alertness`.
roll-asked = 🎲 A roll for { $who }: { $command }
button-roll = Roll

help-resistir =
    Answers a contest.
    It takes `+1`, `spec` and `wp`. With `no` you give in, and with `always` I roll for you without waiting.
recap-asked = 🎲 { $name }: { $command }
recap-contest = 🎲 { $name }, against { $opponent }: `/resist`
contest-awaits =
    Resisting takes { $successes ->
        [one] 1 success
       *[other] { $successes } successes
    } on { $pool }, diff. { $difficulty }.
contest-more = { $count ->
        [one] One more follows
       *[other] { $count } more follow
    }.
contest-resists = 🛡️ { $name } resists
contest-yields = 🏳️ { $name } does not resist.
contest-cannot-resist = { $name } cannot resist.
contest-won = ✅ { $name } beats { $opponent }: { $successes } to { $against }.
contest-lost = ❌ { $name } does not beat { $opponent }: { $successes } to { $against }.
contest-tied = ❌ { $name } does not beat { $opponent }: a tie at { $successes }.
contest-failed = ❌ { $name } fails against { $opponent }.
contest-always = 🛡️ { $name } will resist without being asked. To change that: `/resist ask`.
contest-will-ask = 🛡️ I will ask { $name } before resisting.
contest-elsewhere = Answered in the contest's channel.
contest-none = { $name } has nothing to resist. A contest starts like this: `/roll strength against Name`.
contest-difficulty-set = The difficulty is already set: { $difficulty }. To add dice, put a `+` before them.
contest-needs-pool = Tell me what they resist with: `/roll 5 against Guardia perception+alertness`.
contest-too-many = { $name } already has { $limit } contests to answer. They can use `/resist`, or `/resist always`.
button-resist = Resist
button-resist-willpower = With Willpower
button-yield = Give in
contest-whom = Tell me against whom, other than the roller: `/roll strength against Guardia`.

help-corregir = Counts the last roll again at another difficulty, with no new dice.
amended = ✏️ { $name }: diff. { $difficulty } instead of { $before }
amend-nothing = This channel has no `/roll` to amend.
bad-repeat = A roll is repeated 1 to { $limit } times: `/roll 3x dexterity`.
command-asked = 🎲 Asked of { $who }: { $command }
not-a-game-command = This takes a roll or one of the game's commands, and “{ $name }” is neither. See them with `/help`.
a-pool = pool
some-modifiers = +1 d7 spec wp
an-opponent = opponent
a-difficulty = difficulty
some-dice = dice
roll-willpower-how = “{ $typed }” may spend a point (`wp`) or add its dice (with `+`).
roll-two-pools = After the comma, “{ $typed }” looks like another roll. Traits are added with `+`, and each roll has its own command.
roll-against-whom = What is “{ $name }” doing in that roll? An opponent goes after `against`, and whoever rolls goes first.
contest-leaves-no-dice = That would leave { $name } no dice to resist with.
blind-roll-asked = 🎲 A blind roll for { $who }: { $command }
rolled-blind = 🎲 *{ $name }* rolls blind. Only the Storyteller sees it.
macro-none = You have no macros yet. Save one: `/macro stalk = dex+stealth d7`.
number-after-name = I understand { $name }, but not the { $number }. Is it the difficulty, or extra dice?
contest-question = { $who }, do you resist { $name }?
too-many-asked = { $name } has already been asked for { $limit } rolls that are not made. A new scene drops them.
