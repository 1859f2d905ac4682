plugin-v20-physical = Feats
help-celeridad =
    Spends blood to act faster this turn, before your first action.
    With no number it uses all your Celerity. `/rule celerity` says what it buys.
help-potencia = Turns your Potence dice into successes, for this turn or your next Strength roll.
help-aguantar = Spends 1 Willpower so that wounds cost no dice, for this turn or your next roll.
option-celeridad = With `dark_ages`, `/celerity` takes the added difficulty off multiple actions; with `v20`, it gives extra actions.

feat-lacks = { $name } has no { $trait }.
feat-already-celerity = { $name } is already using Celerity this turn.
feat-already-potence = { $name } already has Potence active.
feat-already-endurance = { $name } is already enduring the pain.
feat-celerity-late = { $name } has already acted this turn. Celerity comes before the first action.
feat-eased = { $count ->
    [one] Their first action takes
   *[other] Their first { $count } actions take
} no added difficulty, though taking several still costs dice. Declare them with `/actions`.
feat-extra = They have { $count ->
    [one] one extra action
   *[other] { $count } extra actions
} this turn, with no penalty.
feat-part-extra = extra actions
feat-part-successes = dice turned into successes
feat-no-pain = Wounds cost { $name } no dice, so there is nothing to endure.
feat-endures = 🔥 { $name } grits their teeth
