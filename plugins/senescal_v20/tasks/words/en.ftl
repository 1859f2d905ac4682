plugin-v20-tasks = Tasks
help-tarea =
    Rolls for a long task, whose successes add up.
    A botch empties it. A Storyteller opens one with `new` and drops it with `delete`.
help-tareas = Lists the open tasks.
help-apoyar = Helps another character: each of your successes is a die on their next roll.

task-opened = 📜 A new task, *{ $name }*: { $needed ->
        [one] 1 success
       *[other] { $needed } successes
    } on { $pool }.
task-done = done!
task-botched = the botch ruins the work so far
task-deleted = 📜 The task *{ $name }* is deleted.
task-button = Roll
task-none = No task is open. A Storyteller opens one like this: `/task new Codex: 10, intelligence+academics d7`.
task-exists = There is already a task “{ $name }”. Choose another name, or drop it with `/task delete { $name }`.
task-limit = { $limit } tasks are already open. Drop one with `/task delete Name`.
task-unknown = I don't know that task. See them with `/tasks`.
task-already-done = The task “{ $name }” is already done. See the open ones with `/tasks`.

assist-title = 🤝 { $name } helps { $helped }
assist-effect = Help from { $name }
assist-oneself = You can only help another character: `/assist Name strength+athletics`.
a-task = task
task-successes = successes
