"""The combat rules, with no chat and no store."""
