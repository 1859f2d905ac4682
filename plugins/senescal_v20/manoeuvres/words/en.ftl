plugin-v20-manoeuvres = Manoeuvres
option-mordisco = Whether anyone can be bitten, or only someone whom the biter holds.
option-bloqueo = Whether one with neither Fortitude nor armour blocks anything, or only bashing attacks.
help-agarrar =
    Hold someone with Strength + Brawl, doing no damage.
    While you hold them you attack nobody else, and they have no defense against you.
help-soltar = Let go of whoever you hold. It takes no action.
help-zafarse = Use an action to break out of a hold, with Strength + Brawl.
help-morder = Attack with your fangs. With no name, bite whoever you hold.
help-derribar = Knock someone down with Dexterity + Brawl, at difficulty 7.
help-desarmar =
    Knock someone's weapon away with Dexterity + Melee, at difficulty 7.
    Your Strength plus the margin must pass their Strength.
help-recoger = Use an action to pick up the weapon that you lost.
help-estacar =
    Drive in a stake with Dexterity + Melee, at difficulty 9.
    With 3 levels of damage, a vampire is paralysed and anyone else dies.
help-maniobra = List the manoeuvres and aimed blows, or attempt one by name.

manoeuvre-aims = After any attack:
manoeuvre-aim-dice = { $count ->
        [one] { $amount } die
       *[other] { $amount } dice
    }
manoeuvre-aim-difficulty = { $amount } difficulty
manoeuvre-aim-damage = { $amount } damage
manoeuvre-aim-gap = armour does not count
manoeuvre-two-aims = Choose one of the two: { $first } or { $second }.
manoeuvre-tries = tries to { $verb }
manoeuvre-shield = shield
manoeuvre-too-shallow = Not enough: it takes { $levels } levels of damage to { $verb } someone.
manoeuvre-too-weak = It is not strong enough to { $verb } { $name }.
manoeuvre-kills = ☠️ { $name } dies.
manoeuvre-not-disarmed = Nobody has disarmed { $name }.
manoeuvre-retrieves = 🗡️ { $name } picks up their weapon.
manoeuvre-no-weapon = { $name } has no weapon. They can fight without it, or use an action to `/retrieve` it.
manoeuvre-holds-nobody = { $name } is not holding anyone. That takes `/grab Name`.
manoeuvre-holds-already = { $name } is already holding { $target }, and keeping the hold takes no action.
manoeuvre-not-held = Nothing is holding { $name }.
manoeuvre-struggles = 💪 { $name } tries to break free
manoeuvre-releases = 👐 { $name } lets go of { $target }.
manoeuvre-hands-full = { $name } is holding { $target } and cannot attack anyone else. First `/release`, which takes no action.
manoeuvre-hold-first = At this table you can only bite someone you hold. First `/grab { $target }`.
manoeuvre-button-escape = Break free
manoeuvre-button-bite = Bite
manoeuvre-button-release = Let go
manoeuvre-button-retrieve = Pick up weapon
a-manoeuvre = manoeuvre
manoeuvre-example = For example: `/manoeuvre trip Arnaut from behind`.
manoeuvre-holds-another = It is { $target } whom { $name } holds.
