plugin-v20-beast = The Beast
help-frenesi =
    Resists frenzy with Self-Control, until five successes add up.
    Give the difficulty or the provocation: taunt 4, blood 4, blow 6, loved one 7, humiliation 8.
help-rotschreck =
    Resists the fear of fire and sun with Courage, until five successes add up.
    Give the difficulty or the cause: torch 5, bonfire 6, burn 7, sun 8, inferno 9.
help-calmar = Brings a character out of frenzy or Rötschreck.
help-cazar =
    Looks for prey with Perception + Survival, or with the pool that you name.
    Herd adds dice, and Domain lowers the difficulty.
help-lazos =
    Tells you in private to whom a blood bond ties you.
    A Storyteller sees them all, and sets one by its step, from 0 to 3.

beast-only-vampires = { $name } is not a vampire.
beast-already-loose = The Beast already has { $name }. A Storyteller can end it: `/calm { $plain }`.
beast-roll-frenzy = 🐺 { $name } against frenzy
beast-roll-rotschreck = 🔥 { $name } against Rötschreck
beast-hunger = hunger
beast-held = { $name } holds the Beast back, for now ({ $total }/{ $needed } successes to master it).
beast-mastered = { $name } masters the Beast.
beast-loose-frenzy = The Beast takes { $name }!
beast-loose-rotschreck = Panic takes { $name }!
beast-starved = With no blood, there is no roll.
beast-steers = Their Instinct steers it.
beast-does-not-steer = Their Instinct fails to steer it.
beast-until-calmed = It lasts until a Storyteller uses `/calm`.
beast-button-again = Keep resisting
beast-button-willpower = With Willpower
beast-status-frenzy = 🐺 holding off frenzy ({ $total }/{ $needed })
beast-status-rotschreck = 🔥 holding off Rötschreck ({ $total }/{ $needed })
beast-calmed = 🕊️ { $name } is calm again.
beast-nobody-to-calm = There is nobody to calm: `/calm Name` is for one in frenzy or Rötschreck.

hunt-in-combat = { $name } cannot go hunting in the middle of a fight. To drink from someone: `/drink from Name`.
hunt-roll = 🌒 { $name } goes hunting
hunt-found = { $name } finds prey: choose what to `/drink` from.
hunt-found-full = { $name } finds prey, but has no room for more blood now.
hunt-failed = { $name } finds no prey.
hunt-botched = The hunt goes wrong for { $name }. The Storyteller tells how.
hunt-human = Human
hunt-sheep = Sheep
hunt-dog = Dog

bond-deepens = 🔗 The blood of { $regnant } binds { $name } one step more (`/bonds`).
bond-line = 🔗 { $name } to { $regnant }: { $dots } { $step ->
    [0] no bond
    [1] first step
    [2] second step
   *[3] full bond
}
bond-none = There are no blood bonds to show.
bond-not-oneself = Nobody is bound to their own blood.
bond-in-private = 🔗 I have answered you in private.
bond-step = step
help-diablerie = One vampire drinks the very soul of another, who is held or helpless. Each order is one Strength roll.
diablerie-needs-helpless = { $name } can still fight back. First they must be held or unable to act.
diablerie-roll = 🩸 { $name } drinks the soul of { $victim }
diablerie-goes-on = 🩸 { $victim } has no blood left, and still clings on.
diablerie-left =
    { $count ->
        [one] 1 box is left.
       *[other] { $count } boxes are left.
    }
diablerie-done = 💀 { $name } consumes { $victim }, who falls to ash.
diablerie-generation = { $name } is now of Generation { $generation }.
diablerie-mark = Mark of diablerie
ghoul-thirsts =
    🩸 { $name } needs the blood of { $domitor }, or will be mortal again { $count ->
        [one] next night
       *[other] in { $count } nights
    }. `/feed` gives it.
ghoul-is-mortal = 🩸 { $name } has gone a month without a vampire's blood, and is mortal again.
