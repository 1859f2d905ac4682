"""Durable state behind one small contract, on Redis or SQLite."""
