"""Typed text, catalogues and forgiving reading of what people type."""
