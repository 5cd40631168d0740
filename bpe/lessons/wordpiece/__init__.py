"""WordPiece: merge by score, and encode by longest match."""
