"""Bring a sheet from a file or a paste. The readers run in another process, so they never see the context."""
