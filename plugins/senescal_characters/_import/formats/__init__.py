"""Tell a file's format, and hand what it holds to the reader."""
