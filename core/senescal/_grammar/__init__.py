"""Reads a line: its words, the parameters that a command declares, and the binder that fits one to the other."""
