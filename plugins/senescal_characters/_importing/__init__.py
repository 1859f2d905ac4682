"""Bring a sheet from a file or a paste. The readers run in a thread, so they never see the context."""
