"""WordPiece: merge the pair that is most surprisingly frequent; encode by longest match."""
