"""What the same meaning costs in different languages."""
