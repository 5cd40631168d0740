"""What BPE and WordPiece share: both train by merging one pair of tokens at a time."""
