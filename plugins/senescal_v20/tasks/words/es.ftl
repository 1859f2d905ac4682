plugin-v20-tasks = Tareas
