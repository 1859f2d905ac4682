"""What an operator does to an installation from outside the game."""
