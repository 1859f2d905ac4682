"""Writes a new plugin, and says how to install it."""
