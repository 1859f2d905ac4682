"""What a character is, with no chat and no store."""
