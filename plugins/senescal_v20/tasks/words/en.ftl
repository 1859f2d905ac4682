plugin-v20-tasks = Tasks
