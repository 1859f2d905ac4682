plugin-v20-effects = Effects
help-efecto =
    Sets an effect or a state on a character, or ends it with `/effect Yodok remove Blessing`.
    It can give dice, difficulty, ratings (Strength +2), soak, damage, a weapon or damage per turn. It lasts the scene, or what you say: 3 turns, one roll, night, always.
    States: blinded, prone, stunned, surprised, held, staked and burning.
help-efectos = Shows the active effects and what is left of them.
help-levantarse = Gets you up from the ground. In a fight it uses an action.
effect-unclear = I don't understand “{ $text }” in an effect. Its parts can be like these: +2 dice, +1 difficulty to stealth, Strength +2, soak +1, 3 turns. There are more in `/help effect`.
effect-needs-colon = Give the effect a name, and a colon before what it does: `/effect Yodok Blessing: +2 dice`.
effect-near-state = Did you mean “{ $near }”? If “{ $name }” is only a label, end it with a colon.
effect-too-many-parts = An effect can have { $limit } parts at most.
effect-too-large = “{ $text }” is too much: the limit is { $limit }.
effect-name-too-long = An effect's name can have up to { $limit } letters.
effect-limit = { $name } has { $limit } effects already. End one first.
effect-not-yours = You can change or end only the effects that you set.
effect-not-there = I can't find the effect “{ $name }”. See them with `/effects`.
effect-none = There are no effects in sight.
effect-noted = Noted.
effect-unnamed = effect
effect-ended = ⌛ The { $count ->
    [one] effect of { $effect } on { $name } ends
   *[other] effects of { $effect } on { $name } end
}.
effect-harms = { $name } suffers from “{ $effect }”
effect-prevents = { $name } cannot do that ({ $effect }).
effect-stand-first = They must `/stand` first.
effect-escape-first = They can try to escape, or `/pass`.
effect-not-prone = { $name } is not on the ground.
effect-button-stand = Stand up
effect-stands = 🧍 { $name } stands up.
effect-on = to { $name }
effect-dice = { $count ->
        [one] { $points } die
       *[other] { $points } dice
    }
effect-difficulty = { $points } difficulty
effect-soak = soak { $points }
effect-damage = damage { $points }
effect-ignores-wounds = ignores wounds
effect-cannot-act = cannot act
effect-weapon = weapon: { $name }
effect-harm-bashing = { $count } bashing per turn
effect-harm-lethal = { $count } lethal per turn
effect-harm-aggravated = { $count } aggravated per turn
effect-harm-fire = { $count } fire damage per turn
effect-forbids-attack = cannot attack
effect-forbids-run = cannot run
effect-forbids-ranged = cannot shoot
effect-only-escapes = can only escape
effect-loses-actions = loses their actions
effect-attackers = attackers +{ $count } dice
effect-no-defence-next = no defense against the next attack
effect-no-defence-source = no defense against the holder
effect-lasts-turns = { $count ->
        [one] one turn
       *[other] { $count } turns
    }
effect-lasts-roll = one roll
effect-lasts-scene = this scene
effect-lasts-night = tonight
effect-lasts-always = until ended
an-effect = state, or name: parts
effect-quoted = “{ $name }”
