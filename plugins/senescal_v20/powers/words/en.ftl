plugin-v20-powers = Powers
help-poder =
    Uses a Discipline power: pays, rolls and applies what it does.
    Give its name, or the Discipline and level. `/power resist` resists Presence. A Storyteller adds powers with `new`, and removes them with `delete`.
help-verbs-poder = use, activate
help-verbs-poderes = disciplines
help-poderes = Your powers, with their cost and roll; or a Discipline's, explained.

powers-usage = Tell me which: `/power Command on Guard` or `/power dominate 1 on Guard`. `/powers` lists yours.
powers-unknown = I don't know that power. See `/powers`, or give the Discipline and level: `/power dominate 1`.
powers-near = Did you mean { $near }?
powers-which = Which of these? { $names }
powers-which-level = Which power of { $trait }? `/powers` explains them.
powers-own-command = That Discipline has a command of its own: { $command }.
powers-no-entry = I have no power for { $trait } { $level }. `/discipline` just pays for it, and a Storyteller can add it with `/power new`.
powers-no-entries = I have no powers of { $trait }. A Storyteller can add them with `/power new`.
powers-no-roll = { $power } has no roll, so it takes no modifiers.
powers-on-whom = On whom? Add `on Name` to { $power }, or a difficulty (`d6`) if they have no sheet.
powers-once-a-night = { $target } has suffered { $power } tonight, and it works only once on each victim.
powers-ready-alone = Ready only the power: `/ready power Command`. You name the target when you `/react`.
powers-on = on { $target }
powers-frenzied = frenzy
powers-works = ✅ { $power } works.
powers-fails = ❌ { $power } does not work.
powers-backfires = ❌ { $power } backfires: the Storyteller will say how.
powers-elder = { $target } is of a lower Generation.
powers-immune = Tonight, { $target } ignores the Presence of { $name }.
powers-total = ⏳ { $power }, successes so far: { $total }{ $of }
powers-of = of { $goal }
powers-wounds = 💥 It costs { $name } { $count } lethal → { $health }
powers-button-apply = Apply to { $target }

powers-may-resist = { $target } ({ $player }) may resist at any time: `/power resist`.
powers-npc-may-resist = The Storyteller decides whether { $target } resists.
powers-any-may-resist = The Storyteller says whom it reaches, and each of them may resist.
powers-blocked = Something prevents it, and the Storyteller knows what.
powers-button-resist = Resist (1 WP)
powers-button-defy = Defy (Courage)
powers-resists = 🛡️ { $name } resists { $power }
powers-free = { $name } overcomes the Presence of { $user }.
powers-still-swayed = { $name } is still under the Presence of { $user }.
powers-nothing-to-resist = { $name } is under no Presence. If someone uses it on everyone: `/power resist Name`.

powers-none = { $name } has no powers that I know. Disciplines go on the sheet like this: `/sheet Dominate 2`.
powers-hint = `/powers Discipline` explains each one.
powers-free-of-cost = free
powers-willpower = { $count } WP
powers-roll = { $pool }, diff. { $difficulty }
powers-roll-at-target = { $pool }, diff. their { $difficulty }
powers-resisted = against { $pool }
powers-current-willpower = current Willpower
powers-body-crafts = Body Crafts (or Medicine)

powers-new-usage = Add one like this: `/power new Healing Touch: Valeren 2, perception+empathy, diff 7, 1 wp`.
powers-unclear = I don't understand “{ $text }”. After the Discipline come a pool, `diff 7`, `against stamina`, `1 wp` and the parts of an `/effect`.
powers-needs-pool = It lacks the pool to roll, such as `perception+empathy`.
powers-too-long = That is too long: the definition may have { $limit } characters, and so may the description.
powers-too-many = The table has { $limit } powers of its own already. Remove one with `/power delete Name`.
powers-not-own = “{ $name }” is not one of this table's own powers.
powers-deleted = 🗑️ This table's version of { $power } is deleted.
a-power = power
powers-parts = Discipline and level, pool…
powers-new-takes = Add one like this: `/power new Healing Touch: Valeren 2, perception+empathy, diff 7, 1 wp`.
powers-is-another = { $power } is { $trait } { $level }.
