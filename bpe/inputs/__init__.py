"""A user's files, read as text, word counts or tables."""
