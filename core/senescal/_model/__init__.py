"""What is stored, and what plugins declare."""
