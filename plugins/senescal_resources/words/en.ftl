plugin-resources = Resources
help-job-blood =
    🩸 *Use blood*
    `/blood` says how much is left, and `/blood -1` spends it.
    `/hunt` looks for prey, and `/drink 3` drinks from a human.
    `/heal 2` closes two wounds.
    `/boost strength 2` lasts for the scene.
    `/powers` shows yours, and `/power` uses one.
help-verbs-beber = suck, drain
help-verbs-curar = mend, cure
help-verbs-aumentar = buff, raise
help-verbs-px = experience
help-verbs-torpor = slumber
help-verbs-sangre = vitae
help-sangre =
    Shows or spends blood.
    A Storyteller can give it: `/blood Name +2`.
help-despertar = Wakes for the night: it costs blood and gives back 1 Willpower.
help-noche =
    Starts a night: it ends the scenes and wakes the characters.
    With `+7`, seven pass; add `sated`, and waking costs no blood.
help-escena = Ends this channel's scene, with its combat and its boosts. With a title, it starts another.
help-curar =
    Heals bashing or lethal wounds, for 1 blood each.
    In combat, or with `roll`, it takes Stamina + Survival at difficulty 8.
help-aumentar = Raises a Physical Attribute until the scene ends, for 1 blood a dot.
help-disciplina = Pays for a power by its level.
help-mascarada = Spends blood to pass for mortal until the scene ends.
help-beber =
    Drinks from a character, a human, an animal or stored blood.
    With no amount, it drains an animal or takes what does no harm.
help-alimentar = Gives your blood to a vampire, or to a mortal, who becomes a ghoul.
help-abrazar = Makes a vampire of a drained mortal.
help-fdv =
    Shows or spends Willpower.
    A Storyteller gives 1 or 2 points for playing a Nature or a Demeanor.
help-torpor = Sends someone into torpor, or wakes them with `end`.
help-humanidad =
    Shows or changes your Humanity, with a reason after `#`.
    A Storyteller may `object` or propose another number, which `accept` takes. If you both doubt, `roll`.
help-px = Shows, awards or spends experience. `raise` buys a dot at the book's price.

numbers-hidden = only a Storyteller sees that, in private.
not-oneself = It has to be another character.
too-late = { $name } is dead. A Storyteller can take a death back with `/health Name revive`.
only-vampires = That is for vampires, and { $name } is not one.
mortals-have-no-vitae = { $name } is mortal, and has no vitae to spend.

## Blood

blood-short = { $name } does not have enough blood{ $numbers }. It comes back with `/drink`.
vitae-short = { $name } does not have enough vitae{ $numbers }. A vampire can give some with `/feed`.
blood-short-by = (needs { $needed }, has { $held })
blood-spent = { $name } spends blood
blood-gained = { $name } regains blood
blood-lost = { $name } loses blood: { $health }
drink-instead = Blood only comes back by drinking: `/drink from human`.
pool-full = { $name } can hold no more blood.
boost-only-physical = Blood raises only Strength, Dexterity and Stamina. The rest is bought with experience: `/xp raise { $trait }`.
boost-too-high = { $trait } would pass the Generation's ceiling{ $ceiling }.
boosted = 💪 { $name } raises { $trait }{ $rating } for the scene
up-to = to { $rating }
not-a-discipline = { $trait } is not a Discipline. If it is one of your own, note it like this: `/sheet Discipline Valeren 2`.
power-too-high = { $name } does not have { $trait } { $level }.
power-used = ✨ { $name } uses { $power }
masked = 🎭 { $name } passes for mortal until the scene ends
already-masked = { $name } passes for mortal already in this scene, and spends nothing.
status-masked = 🎭 passes for mortal
aggravated-stays = Blood does not heal aggravated damage. A Storyteller clears it with `/health`, or allows `/rest` with `/rule aggravated rest`.
heal-no-dice = In combat, healing takes a roll of Stamina + Survival, and { $name } has no dice left. Out of combat there is no roll.
heal-unhurt = { $name } has no wounds to heal.
heal-only-aggravated = { $name } has only aggravated wounds, which do not heal this way.
nothing-to-heal = { $name } has no such wounds to heal.
heal-failed = { $name } fails to heal, and the blood is lost
healed = 🩹 { $name } heals{ $what }: { $health }

## Drinking and feeding

drank = 🍷 { $name } drinks { $source }
drained-already = { $name } has no blood left.
no-safe-drink = { $name } can give no more blood safely. To go on, say how much: `/drink 1 from { $plain }`.
no-more-fits = No more fits.
no-more-left = There was no more.
narrator-orders-that = Only a Storyteller can order that done to { $name }, with `/as`.
hungry = { $name } is hungry, and the Beast wants more. To stop, { $virtue }: `/roll { $typed }`.
beast-unsated = It restores strength, but does not sate the Beast.
vessel-is-unharmed = The prey is unharmed.
vessel-is-needs_care = The prey needs care.
vessel-is-dying = The prey will not live.
vessel-rat = from a rat
vessel-bird = from a bird
vessel-cat = from a cat
vessel-dog = from a dog
vessel-sheep = from a sheep
vessel-pig = from a pig
vessel-horse = from a horse
vessel-cow = from a cow
vessel-ox = from an ox
vessel-werewolf = from a werewolf
vessel-human = from a human
vessel-stored = stored blood
vessel-character = from { $name }
feed-too-little = Feeding costs at least 1 point of blood.
fed = 🍷 { $name } gives blood to { $other }
now-a-ghoul = { $name } is now a ghoul
embrace-too-little = The Embrace takes at least { $least } points of blood.
already-a-vampire = { $name } is a vampire already.
drain-first = { $name } must be drained first: `/drink 10 from { $plain }`. A Storyteller spills what does not fit with `/blood { $plain } -10`.
embraced = 🦇 { $name } Embraces { $other }

## Nights and scenes

woke = 🌘 { $name } wakes
woke-at-first = 🌘 { $name } wakes on the first nights
cannot-wake = ⚰️ { $name } lacks the blood to wake{ $numbers }. Once they have it: `/wake`.
awake-already = { $name } has woken tonight already. A Storyteller starts the next night with `/night`.
night-title = 🌙 *Night { $number }*
scene-title = 🎬 *A new scene*
scene-titled = 🎬 *{ $title }*
bled-out = ⚰️ { $name } dies of blood loss.
effects-fade = What blood gave { $names } for this scene wears off.

## Willpower

willpower-short = { $name } does not have enough Willpower{ $left }
willpower-spent = 🔥 { $name } spends { $count } Willpower
willpower-is-awarded = Willpower comes back on waking, or when a Storyteller grants it.
award-too-high = Nature or Demeanor gives 1 or 2 points. To restore it all, `/plot`.
willpower-awarded = 🔥 { $name } gains { $count } Willpower
at-maximum = (it stops at the maximum)
not-in-torpor = { $name } is not in torpor.
in-torpor-already = { $name } is in torpor already. To wake them, add `end`.
torpor-began = ⚰️ { $name } falls into torpor.
torpor-ended = 🌘 { $name } rises from torpor: { $health }

## Humanity and experience

humanity-not-chosen = { $name } has no Humanity yet. Choose it first: `/humanity 7`.
humanity-needs-reason = Say why it changes, for the chronicle: repeat the command, and end it with `# reason`.
humanity-any-road = Humanity
humanity-set = 🕯️ { $name }'s { $road } changes{ $change }
humanity-holds = 🕯️ { $name } holds (needed { $count }).
humanity-slips = 🕯️ { $name } degenerates (needed { $count }). { $road } does not change by itself: settle it with `/humanity`.
humanity-not-for-sale = Humanity is not bought: it changes with the story, through `/humanity`.
xp-one-dot = Dots are raised one at a time: `/xp raise Dexterity`. To pay another price, `/xp spend 4 Dexterity`.
xp-no-price = The book names no price for that dot of { $trait }. Agree one with a Storyteller and type it: `/xp spend 3 { $trait }`.
xp-first-dot = first dot
xp-price = raising { $trait } costs { $price }{ $working }, and they have { $held }
xp-history = Latest changes:
xp-gained = gains { $count } XP and has { $held }.
xp-lost = loses { $count } XP and has { $held }.
xp-spent = Spends { $count } XP{ $working } and has { $held } left.
xp-entry = { $amount } XP
xp-balance = { $count } XP
xp-short = { $name } does not have that much experience{ $balance }.

## Between stories

help-ausente =
    Sets a character aside while their player is away: nights, `all` and reminders pass over them.
    They come back with `end`.
help-reposar = Pays 5 blood to heal one aggravated wound as the next night begins.
option-agravado = Whether `/rest` heals aggravated damage.
option-curacion_natural = Whether the living heal by themselves as nights pass.
recommend-curacion_natural = Natural healing
nights-out-of-range = From 1 to { $limit } unfed nights can pass at once. For longer: `/downtime 6 months`.
nights-passed = { $count } nights have passed.
nights-passed-sated =
    { $count ->
        [one] A night has passed
       *[other] { $count } nights have passed
    }, with everyone fed.
nights-away =
    { $count ->
        [one] 💤 { $names } is still away.
       *[other] 💤 { $names } are still away.
    }
away-began =
    { $count ->
        [one] 💤 { $names } is away
       *[other] 💤 { $names } are away
    }: nights pass them by. To come back, `/away Name end`.
away-ended =
    { $count ->
        [one] 👋 { $names } is back.
       *[other] 👋 { $names } are back.
    }
status-away = 💤 away
status-resting = 🛌 resting
aggravated-needs-rest = Only `/rest` heals aggravated damage.
rest-is-off = The house rules heal no aggravated damage. A Storyteller can allow it with `/rule aggravated rest`.
rest-in-combat = { $name } cannot rest in the middle of a fight.
rest-not-needed = { $name } has no aggravated wounds. `/heal` heals the others.
resting-already = { $name } is resting tonight already, and heals when a Storyteller starts the next one with `/night`.
rests = 🛌 { $name } rests, and one aggravated wound will heal as the next night begins

## Inventory

help-equipo = Shows what a character carries, and adds, removes or hands over things.
inventory-empty = carries nothing. Add things like this: `/inventory +3 torch`.
inventory-given = 🎒 { $name } gives { $other }: { $what }
inventory-something = something
inventory-short =
    { $held ->
        [0] { $name } carries no “{ $item }”.
       *[other] { $name } carries only { $held } of “{ $item }”.
    } To see what they carry, `/inventory`.
inventory-lacks = { $name } cannot part with that.
inventory-full = { $name } cannot carry more than { $limit } different things.
inventory-name-too-long = The name of a thing can have up to { $limit } characters.
an-amount = amount
a-source = from whom
a-reason = reason
a-thing = item
some-nights = +nights
a-title = title
a-discipline = Discipline
a-level = level
needs-a-sign = “{ $typed }” needs a sign: `-` to spend, `+` to give.
feed-instead = You give your blood with `/feed Name 2`.
unknown-source = I do not know how to drink from “{ $typed }”. Name a character, or: human, rat, bird, cat, dog, sheep, pig, horse, cow, ox, werewolf or stored.
heal-is-not-rolled = Out of combat there is no roll, unless you add `roll`.
inventory-needs-sign = “{ $typed }” is no character. An item is added with `+1` before it.
inventory-nobody-carries = Nobody carries “{ $item }” to hand it over. If it is a new item, it is added like this:
nights-or-title = Do those nights pass, or is that the title of one?
title-too-long = A title cannot be over { $limit } letters long.
night-hint = The Storyteller starts the next night with `/night`.
scene-untitled = 🎬 This scene has no title.
scene-hint = To start another: `/scene The crypt`. To just end this one: `/scene end`.
heal-another = With `/heal`, { $name } spends their own blood. The Storyteller takes wounds away for free with `/health`.
xp-dot-or-price = Is “{ $typed }” the dot that you buy, at the book's price, or what you pay?
referred-drink = 🩸 { $name } tries to drink from { $other }. The Storyteller will say what happens.
referral-drink = Does { $name } get to drink from { $other }?
referred-feed = 🩸 { $name } tries to give blood to { $other }. The Storyteller will say what happens.
referral-feed = Does { $name } get to give blood to { $other }?
referred-embrace = 🩸 { $name } tries to Embrace { $other }. The Storyteller will say what happens.
referral-embrace = Does { $name } get to Embrace { $other }?
referral-allow = Yes
referral-deny = No
referral-gone = That character is gone.
referral-denied = 🩸 { $name } does not manage it.
inventory-not-concealed = { $name } carries no “{ $item }” in secret.
inventory-brought-out = 🎒 { $name } shows what they were carrying: { $what }.
date =
    { $day } { $month ->
       *[1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
        [12] December
    } { $year }
help-fecha = Shows the date in the story. A Storyteller sets it, and each night moves it on.
a-date = date
date-unset = The story has no date yet. A Storyteller sets it like this: `/date 23 June 1242`.
date-needs-year = The year is missing: `/date 23 June 1242`.
date-two-ways = That date can be read in two ways. Which is it?
referral-waits = 🩸 What { $name } tried has yet to be ruled on.
help-interludio =
    Lets weeks, months or years go by, with everyone well fed.
    Wounds heal, and blood and Willpower fill up.
help-ritual =
    Performs a ritual on your sheet, with Intelligence + Occult.
    `/ritual learn Name 2` learns one, for twice its level in experience.
a-length-of-time = length of time
usual-downtimes = 1 week, 1 month, 3 months, 1 year
downtime-too-long = Up to a thousand years can pass at once, and the calendar reaches the year 8999.
vessel-herd = from their Herd
no-herd = { $name } has no Herd. It is a Background: `/sheet Herd 2`.
herd-is-spent = The Herd of { $name } gives no more blood tonight.
herd-in-combat = A Herd is not at hand in the middle of a fight.
no-animals = The clan of { $name } cannot drink from animals.
a-path = path
path-above-discipline = A path of { $name } cannot pass their Thaumaturgy or Necromancy.
xp-price-needs-approval = At this table, only a Storyteller names a price other than the book's.
a-ritual = ritual
ritual-unknown = “{ $name }” is not among the sheet's rituals. `/ritual learn Name 2` learns one.
ritual-none = knows no ritual.
ritual-known = { $name } already knows that ritual.
ritual-too-high = For a ritual of level { $level }, { $name } needs as much Thaumaturgy or Necromancy.
ritual-in-combat = A ritual takes time, and does not fit in a fight.
ritual-performed = 🕯️ { $name } performs { $ritual }
ritual-on = on { $target }
ritual-works = It works. The Storyteller will say how.
ritual-backfires = Something goes wrong. The Storyteller will say what.
humanity-stays = 🕯️ { $name } keeps their { $road }{ $change }
humanity-open = 🕯️ Until there is agreement, { $name } stays at { $road } { $current }.
humanity-objected = 🕯️ The Storyteller sees it otherwise, and { $name } goes back to { $road } { $current }.
humanity-doubted = 🕯️ The dice decide for { $name } only if both sides ask. For now they stay at { $road } { $current }.
humanity-question = { $who }, you can propose another number. What do you decide?
button-object = Object
button-agree = Accept { $rating }
button-leave-to-dice = Roll for it
humanity-nothing-to-object = There is no recent change of { $name } to object to. To propose a number: `/humanity Name 4 # reason`.
humanity-nothing-to-accept = No proposal is open for { $name }.
humanity-waits = 🕯️ The Humanity of { $name } is not agreed yet: `/humanity accept`, another number or `/humanity roll`.
humanity-player-proposes = Their player proposes { $rating }.
humanity-narrator-proposes = The Storyteller proposes { $rating }.
