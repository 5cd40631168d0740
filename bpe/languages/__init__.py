"""What the same meaning costs in different languages."""

from bpe.languages.measures import measure

__all__ = ["measure"]
