"""Find the commands in a message, read one and run it."""
