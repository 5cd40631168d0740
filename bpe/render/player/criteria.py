"""How the player speaks of what makes a pair win: its count, or its score."""

from typing import Protocol

from bpe.algorithms.merging.run import Merge, Step
from bpe.render.chips import pair_name
from bpe.render.nodes import Child
from bpe.render.player.scene import Scene, Scenes


class Criterion(Protocol):
    title: str  # over the bars
    then: str  # what to do once the pairs are counted

    def worth(self, merge: Merge) -> str:
        """In a sentence."""

    def value(self, step: Step, merge: Merge) -> str:
        """Beside a bar."""

    def conclusion(self, step: Step, merge: Merge) -> str:
        """What follows the sum of a pair's count."""

    def aside(self, scenes: Scenes, scene: Scene) -> Child:
        """A remark on the winner."""


class HighestCount:
    title = "Pair counts"
    then = "Click a pair to see its sum."

    def worth(self, merge: Merge) -> str:
        return f"a count of {merge.count:,}"

    def value(self, step: Step, merge: Merge) -> str:
        return f"{merge.count:,}"

    def conclusion(self, step: Step, merge: Merge) -> str:
        return ""

    def aside(self, scenes: Scenes, scene: Scene) -> Child:
        return None


class HighestScore:
    title = "Pair scores"
    then = "Divide by the counts of its two tokens to get its score."

    def worth(self, merge: Merge) -> str:
        return f"a score of {merge.score}"

    def value(self, step: Step, merge: Merge) -> str:
        left, right = map(step.frequency, merge.ids)
        return f"{merge.count:,} / ({left:,} × {right:,})"

    def conclusion(self, step: Step, merge: Merge) -> str:
        return f", so the score is {self.value(step, merge)} = {merge.score}"

    def aside(self, scenes: Scenes, scene: Scene) -> Child:
        """The pair that BPE would take from the same corpus."""
        pair, count = scenes.concordance.most_frequent_pair(scene.step.number)
        if count == scene.sums[0].merge.count:
            return " No pair is more frequent, so BPE could take it too."
        return [" BPE would take ", pair_name(scenes.names(pair)), f", with a count of {count:,}."]
