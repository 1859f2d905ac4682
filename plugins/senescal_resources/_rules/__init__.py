"""What blood buys and where it comes from, with no chat and no store."""
