"""Turns one arrival into one commit."""
