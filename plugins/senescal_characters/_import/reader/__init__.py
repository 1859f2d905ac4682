"""Read text and cells into findings. Typed sheets use this too, so it knows of no file format and no command."""
