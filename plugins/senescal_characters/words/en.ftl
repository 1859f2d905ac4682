plugin-characters = Characters
help-job-create =
    🦇 *Make a character*
    `/create`
help-job-character =
    📜 *Your character*
    `/create` guides you step by step, in private.
    `/sheet new` gives you a sheet to fill in.
    `/sheet import` reads the one you have, pasted or attached.
    `/sheet` shows it, and `/sheet Stealth 2` changes it.
    `/sheet check` holds it against the starting points.
    `/status`: your health, blood and Willpower.
    `/inventory +1 torch` notes what you carry.
    `/away`, if you will be gone; `/recap`, when you return.
help-verbs-ficha = character, char
help-verbs-fichas = characters, npcs
help-verbs-estado = hp, wounds
first-step-characters = Each player makes a character with `/create` or `/sheet new`, or brings one with `/sheet import`.
option-pnj = Whether rooms see an NPC's traits, soak and blood.
help-ficha =
    Makes, shows or edits your sheet.
    Also: `import`, `export`, `text`, `image`, `check`, `use Name`, `delete Name`, `rename Name to Other` and `give Name to person`.
    Specialties: `Brawl 3 (claws)`. Traits of your own: `Herbalism 2`, `Discipline Valeren 1`. Also `Merit Ambidextrous 1` and `Flaw Nightmares 1`. `Notes` are shown only in private.
help-fichas = Lists the table's characters.
help-pnj =
    Makes one NPC or several.
    If you make it in private, players won't know of it until you use it in a room. Also `/npc import`.
help-como = Runs a command as a character of yours. A Storyteller can use any character.
help-estado = Shows health, blood and Willpower.
help-salud =
    Marks or clears wounds, with no soak.
    `/health Name dead` marks a death, and `/health Name revive` takes it back.

## Names

someone = Someone
no-character = You have no character yet. Make one with `/create` or `/sheet new`, or roll without a sheet: `/roll 5`.
no-character-as-narrator = As which character? Put `/as Name` before the command, or make one with `/npc` or `/sheet new`.
not-your-character = { $name } is not your character.
use-como = { $name } is not your character. To act as them, use `/as`.
unknown-character = I can't find that character. They are listed in `/sheets`.
name-missing = The character's name is missing. They are listed in `/sheets`.
name-taken = The name “{ $name }” is not free at this table. Pick another.
bad-name = “{ $name }” won't do as a name: it must start with a letter, hold no comma or colon, and not be a keyword.
name-too-long = A name can have { $limit } letters and { $words } words at most.
too-many-characters = A table can have { $limit } characters at most. Delete one with `/sheet delete`.

## Traits

unknown-trait = I don't know the trait “{ $name }”. If it is a comment, put it after `#`.
near-trait = I don't know “{ $name }”. Did you mean { $near }?
which-trait = “{ $name }” could be: { $names }.
own-trait-hint = If it is a trait of your own, type `Trait { $name }` and its dots.
blood-in-quarters = Blood is counted in quarter points: 1/4, 0.5, 3…

## Sheets

template-intro = Copy this, put in your name and your dots, and send it:
template =
    /sheet new Name: Generation 12
    Strength 1, Dexterity 1, Stamina 1
    Charisma 1, Manipulation 1, Appearance 1
    Perception 1, Intelligence 1, Wits 1
    Alertness 0, Athletics 0, Brawl 0, Melee 0, Stealth 0
    Conscience 1, Self-Control 1, Courage 1
    Willpower 5, Humanity 7
template-more = Add your other Abilities and Disciplines and, if you like, `Clan Brujah`, `Weapon sword` or `Armour byrnie`. Got a sheet already? Paste or attach it with `/sheet import`. Would you rather go step by step? Use `/create`.
sheet-needs-name = Start with your character's name: `/sheet new Yodok: Strength 3, Brawl 2`.
sheet-created = 📜 { $name } ({ $kind }) joins the game, played by { $player }. See the `/sheet`, or try `/roll dexterity+athletics`.
own-traits-noted = Traits of their own: { $names }.
humanity-reminder = Humanity is missing, and it is chosen before play: `/sheet Humanity 7`.
equipment-renamed = I note “{ $written }” as { $name }, which is its name at this table.
above-generation = ⚠️ Above the Generation's maximum of { $maximum }: { $names }.
entry-unclear = I don't understand “{ $entry }”. Give each trait with its dots, between commas: `Strength 3, Brawl 2, Weapon dagger`.
rated-twice = { $name } is given as { $first } and as { $second }. Keep just one.
said-twice = “{ $entry }” contradicts something before it. Keep just one.
out-of-range = { $name } goes from { $low } to { $high }.
over-the-maximum = { $name } is over its maximum.
only-ghouls-hold-vitae = Only a ghoul holds vitae.
text-too-long = That text is over the limit of { $limit } characters.
too-many-own-traits = A sheet can have { $limit } traits of its own at most.
specialty-without-trait = { $name } needs dots before it has a specialty.
only-narrator-sets-current = Only a Storyteller sets current blood and Willpower. To spend them: `/blood -1`, `/wp -1`.
humanity-is-told = Humanity changes with what happens in the story: `/humanity 6 # reason`.
sheet-unchanged = The sheet of { $name } says that already.
sheet-changed = the sheet changes.
notes-in-a-room = 🤫 The room has read those notes. If they are secret, type them to me in private.
notes-replaced = 📝 The notes of { $name } used to say: { $notes }
own-trait-entry = Trait { $name }
entry-leave-out = Without “{ $entry }”
listed-needs-points = “{ $entry }” needs its points, with no sign: `Merit Ambidextrous 1`, `Flaw Nightmares 1`.
too-many-listed = A sheet holds up to { $limit } Merits, and as many Flaws and paths.
review-title = 🔎 { $name }, against the starting dots:
review-costs = { $count ->
        [one] 1 free point
       *[other] { $count } free points
    }
review-freebies = Free points: { $spent } of { $allowed }
review-flaws = + { $count } for Flaws
review-over = ⚠️ That is { $count } too many.
review-within = { $count ->
        [0] ✅ The sheet is legal.
        [one] ✅ The sheet is legal, with 1 free point left.
       *[other] ✅ The sheet is legal, with { $count } free points left.
    }
review-unspent = Starting dots not used: { $count }.
review-not-a-vampire = These are a vampire's starting dots.
review-road = ⚠️ The Virtues of the { $road } are { $first }, { $second } and Courage.
notes-changed = notes saved
npc-sheet-hidden = Only a Storyteller sees an NPC's sheet.
now-playing = 🎭 { $player } now plays { $name }.
sheet-deleted = 🗑️ The sheet of { $name } is deleted. If that was a mistake: `/undo`.
sheet-renamed = ✏️ { $before } is now called { $name }.
sheet-given = 🎭 { $name } passes to { $player }.
sheet-now-npc = 🎭 { $name } becomes an NPC.
npcs-are = NPCs: { $names }
no-sheets = There are no characters yet. Make yours with `/create` or `/sheet new`.
npc-created =
    { $count ->
        [one] 👤 New NPC: { $name }
       *[other] 👥 { $count } new NPCs: { $name }
    }
npc-blank = { $count ->
        [one] The sheet is blank.
       *[other] Their sheets are blank.
    } There are ready-made ones in `/templates`.
npc-unknown-yet = Secret until you `/reveal` them, or type their full name in a command in a room.
list-of-nobody = No player's character is in this channel. Name them: they are listed in `/sheets`.
list-too-many-files = That would be { $count } files, and I send { $limit } at most at a time. Name fewer characters.
help-plantillas =
    Shows the ready-made sheets that an NPC can start from.
    With `save`, an NPC becomes one of this table's templates; `delete` drops one.
stock-list =
    📋 Templates: { $names }.
    To use one: `/npc 3 Sentry: template guard`. To see it: `/template guard`.
stock-own = 📋 This table's: { $names }.
stock-unknown = There is no template “{ $name }”. They are listed in `/templates`.
stock-near = There is no template “{ $name }”. Did you mean “{ $near }”? They are listed in `/templates`.
stock-not-own = This table has saved no template “{ $name }”. They are listed in `/templates`.
stock-kept = 📋 Template saved: { $name }
stock-replaced = 📋 Template replaced: { $name }. If that was a mistake: `/undo`.
stock-dropped = 🗑️ Template deleted: { $name }
stock-offer = Use the { $name } template
stock-too-late = That sheet is no longer blank. Change it with `/sheet`.
stock-filled =
    { $count ->
        [one] 📋 { $name } now has the template's sheet.
       *[other] 📋 These now have the template's sheet: { $name }.
    }
as-passed-over = Cannot right now: { $names }.
kind-vampire = { $generation }th Generation
kind-ghoul = ghoul
kind-mortal = mortal
kind-exceptional = exceptional mortal
section-physical = Physical
section-social = Social
section-mental = Mental
section-talents = Talents
section-skills = Skills
section-knowledges = Knowledges
section-disciplines = Disciplines
section-backgrounds = Backgrounds
section-virtues = Virtues
section-other = Other traits
section-paths = Paths
section-merits = Merits
section-gear = Gear
section-flaws = Flaws
section-high-abilities = Abilities above 3
section-willpower = Willpower above Courage
label-paths = Path
label-merits = Merit
label-flaws = Flaw
label-clan = Clan
label-nature = Nature
label-demeanor = Demeanor
label-concept = Concept
label-sire = Sire
label-road = Road
label-notes = Notes
label-weapon = Weapon
label-armour = Armour
label-shield = Shield
shield-borne = yes
label-wake = Wake
label-experience = Experience
label-generation = Generation
label-health = Health
label-wounds = Wounds
label-specialties = The number of specialties
label-blood = Blood
label-vitae = Vitae
label-willpower = Current Willpower

## Health

status-blood = 🩸 { $held }/{ $pool }
status-vitae = vitae { $held }
status-willpower = Willpower { $held }/{ $pool }
wound-level = { $level ->
       *[0] unhurt
        [1] Bruised
        [2] Hurt
        [3] Injured
        [4] Wounded
        [5] Mauled
        [6] Crippled
        [7] Incapacitated
    }
condition-final-death = Final Death
condition-dead = dead
condition-torpor = in torpor
condition-dying = dying
condition-needs_care = needs care
levels-bashing = { $count } bashing
levels-lethal = { $count } lethal
levels-aggravated = { $count } aggravated
no-wounds = { $name } has no wounds.
no-such-wounds = { $name } has no wounds of that kind.
not-dead = { $name } is not dead.
revived = ✨ { $name } is not dead after all: { $health }
cannot-act = { $name } cannot act: { $health }.
a-character = character
some-characters = characters
a-trait = trait
some-traits = traits
a-damage-kind = kind of damage
a-sheet = name: traits
a-command = command
nobody-called = I cannot find “{ $name }”. The characters are in `/sheets`.
npc-hint = An NPC is made with a name and traits: `/npc Guard: mortal, Strength 2`. Several: `/npc 3 Guard: mortal`.
give-to-whom = To whom? `/sheet give Yodok to ana`, or `to npc`.
already-dead = { $name } is already dead.
as-speech = That is no command. To speak as a character, put `says:` before it.
hidden-renamed = 🙈 Your hidden NPC { $former } is now called { $name }, because its name has been used in the open.
batch-of-two = { $first } and { $last }
batch = { $stem } { $first } to { $last }
label-weakness = Weakness
section-rituals = Rituals
label-rituals = Ritual
option-fichas = Whether a player changes their sheet's ratings freely, or needs a Storyteller's approval.
edit-awaits = The ratings of { $name } stay as they were until a Storyteller approves.
edit-question = { $who }, do you approve the change?
edit-waits = ✏️ A change to the sheet of { $name } awaits approval.
edit-approved = ✏️ The change is approved. { $name }: { $edits }
edit-declined = ✏️ The change is declined, and the sheet of { $name } stays as it was.
edit-none = The sheet of { $name } has no change waiting.
