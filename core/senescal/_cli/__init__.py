"""The `senescal` program."""
