"""Finds plugins, and keeps what they register."""
