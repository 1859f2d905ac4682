"""Read a sheet into a draft, write the draft on a character, and show the result."""
