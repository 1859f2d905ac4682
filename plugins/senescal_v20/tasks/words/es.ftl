plugin-v20-tasks = Tareas
help-tarea =
    Tira para una tarea larga, cuyos éxitos se van sumando.
    Una pifia la deja a cero. Quien narra las abre con `nueva` y las quita con `borrar`.
help-tareas = Muestra las tareas abiertas.
help-apoyar = Ayuda a otro personaje: cada éxito tuyo es un dado en su próxima tirada.

task-opened = 📜 Nueva tarea, *{ $name }*: { $needed ->
        [one] 1 éxito
       *[other] { $needed } éxitos
    } con { $pool }.
task-done = ¡terminada!
task-botched = la pifia echa a perder lo avanzado
task-deleted = 📜 Se borra la tarea *{ $name }*.
task-button = Tirar
task-none = No hay tareas abiertas. Quien narra abre una así: `/tarea nueva Códice: 10, inteligencia+academicismo d7`.
task-exists = Ya hay una tarea «{ $name }». Ponle otro nombre, o quítala con `/tarea borrar { $name }`.
task-limit = Ya hay { $limit } tareas abiertas. Quita alguna con `/tarea borrar Nombre`.
task-unknown = No conozco esa tarea. Míralas con `/tareas`.
task-already-done = La tarea «{ $name }» ya está terminada. Mira las abiertas con `/tareas`.

assist-title = 🤝 { $name } apoya a { $helped }
assist-effect = Apoyo de { $name }
assist-oneself = Solo se puede apoyar a otro personaje: `/apoyar Nombre fuerza+atletismo`.
a-task = tarea
task-successes = éxitos
