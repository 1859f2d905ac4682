"""`/crear`: make a character by answering questions."""
