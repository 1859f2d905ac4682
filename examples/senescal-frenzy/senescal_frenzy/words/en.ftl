plugin-frenzy = The Beast
help-frenesi = Resists frenzy with Self-Control or Instinct, until five successes add up.
help-rotschreck = Resists Rötschreck with Courage, until five successes add up.
help-calmar = Brings a character out of frenzy or Rötschreck.

frenzy-hunger = hunger
frenzy-held = { $name } holds the Beast back, for now.
frenzy-mastered = { $name } masters the Beast.
frenzy-loose-frenzy = 🐺 { $name } flies into a frenzy!
frenzy-loose-rotschreck = 🔥 { $name } flees in the grip of Rötschreck!
frenzy-over = { $name } is calm again.
frenzy-no-beast = { $name } is not a vampire who can act.
frenzy-too-late = The Beast has { $name } until the scene ends or a Storyteller uses `/calm`.
frenzy-calm-already = { $name } is already calm.
frenzy-status-held = 🐺 Holding the Beast back: { $successes }/{ $needed }
frenzy-status-frenzy = 🐺 *In frenzy*: wounds cost no dice
frenzy-status-rotschreck = 🔥 *In Rötschreck*: wounds cost no dice
