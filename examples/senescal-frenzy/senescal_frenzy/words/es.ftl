plugin-frenzy = La Bestia
help-frenesi = Resiste el frenesí con Autocontrol o Instinto, hasta sumar cinco éxitos.
help-rotschreck = Resiste el Rötschreck con Coraje, hasta sumar cinco éxitos.
help-calmar = Saca a un personaje del frenesí o del Rötschreck.

frenzy-hunger = hambre
frenzy-held = { $name } contiene a la Bestia, por ahora.
frenzy-mastered = { $name } domina a la Bestia.
frenzy-loose-frenzy = 🐺 ¡{ $name } entra en frenesí!
frenzy-loose-rotschreck = 🔥 ¡{ $name } huye, presa del Rötschreck!
frenzy-over = { $name } recobra la calma.
frenzy-no-beast = { $name } no es un vampiro en condiciones de actuar.
frenzy-too-late = La Bestia ya domina a { $name }, hasta que acabe la escena o quien narra use `/calmar`.
frenzy-calm-already = { $name } ya está en calma.
frenzy-status-held = 🐺 Conteniendo a la Bestia: { $successes }/{ $needed }
frenzy-status-frenzy = 🐺 *En frenesí*: las heridas no restan dados
frenzy-status-rotschreck = 🔥 *En Rötschreck*: las heridas no restan dados
