"""The BPE trainer that does the work: it recounts only what a merge touches.

The chain keeps the counts, and the ranking keeps the order. All that BPE adds is its score.
"""

from collections.abc import Iterable
from itertools import repeat

from bpe.algorithms.merging.chain import Chain, Code
from bpe.algorithms.merging.ranking import Ranking
from bpe.algorithms.merging.standings import Standings
from bpe.algorithms.merging.ties import TieKey


class ByCount(Ranking):
    """The pairs in order of count."""

    def __init__(self, chain: Chain, tie_key: TieKey) -> None:
        super().__init__(chain, tie_key, Standings(score_of_merit=int))

    def merits(self, codes: Iterable[Code]) -> Iterable[int]:
        return map(self.counts.get, codes, repeat(0))
