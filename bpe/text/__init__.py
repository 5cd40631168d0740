"""From files and strings to words: reading, normalizing, splitting, and the byte alphabet."""
