"""How dice are counted, with no chat and no store."""
