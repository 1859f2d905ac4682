plugin-v20-physical = Proezas
help-celeridad =
    Gasta sangre para actuar más deprisa este turno, antes de tu primera acción.
    Sin número usa toda tu Celeridad. `/regla celeridad` dice qué ganas con ella.
help-potencia = Convierte tus dados de Potencia en éxitos, este turno o en tu próxima tirada de Fuerza.
help-aguantar = Gasta 1 de FdV para que las heridas no resten dados, este turno o en tu próxima tirada.
option-celeridad = Con `edad_oscura`, `/celeridad` quita la dificultad de las acciones múltiples; con `v20`, da acciones extra.

feat-lacks = { $name } no tiene { $trait }.
feat-already-celerity = { $name } ya usa Celeridad este turno.
feat-already-potence = { $name } ya tiene activa la Potencia.
feat-already-endurance = { $name } ya está aguantando el dolor.
feat-celerity-late = { $name } ya ha actuado este turno. La Celeridad se activa antes de la primera acción.
feat-eased = { $count ->
    [one] Su primera acción no sube
   *[other] Sus { $count } primeras acciones no suben
} de dificultad, aunque hacer varias sigue restando dados. Se declaran con `/acciones`.
feat-extra = Tiene { $count ->
    [one] una acción extra
   *[other] { $count } acciones extra
} este turno, sin penalización.
feat-part-extra = acciones extra
feat-part-successes = dados que pasan a ser éxitos
feat-no-pain = A { $name } las heridas no le restan dados: no hay nada que aguantar.
feat-endures = 🔥 { $name } aprieta los dientes
