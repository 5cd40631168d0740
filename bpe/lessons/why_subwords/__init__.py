"""Why subwords: one text as characters, subwords and words."""
