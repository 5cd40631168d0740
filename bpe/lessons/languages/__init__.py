"""Languages: what the same meaning costs in each."""
