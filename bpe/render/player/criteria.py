"""How the player speaks of what makes a pair win: its count, or its score."""

from typing import Protocol

from bpe.algorithms.merging.run import Merge, Step
from bpe.messages import Message
from bpe.render.chips import pair_name
from bpe.render.nodes import Child, Node
from bpe.render.player.scene import Scene, Scenes
from bpe.render.worded import whole


class Criterion(Protocol):
    title: Message  # over the bars
    then: Message  # what to do once the pairs are counted

    def wins(self, pair: Node, merge: Merge, *, is_stopped: bool) -> Message:
        """Why a pair that ties with no other is next, or would be if training went on."""

    def ties(self, rivals: Message, merge: Merge) -> Message:
        """What the winner ties with."""

    def value(self, step: Step, merge: Merge) -> str:
        """Beside a bar."""

    def conclusion(self, arithmetic: Node, step: Step, merge: Merge) -> Child:
        """The sum of a pair's count, and what follows from it."""

    def aside(self, scenes: Scenes, scene: Scene) -> Message | None:
        """A remark on the winner."""


class HighestCount:
    title = Message("Pair counts · click for the sum")
    then = Message("Click a pair to see its sum.")

    def wins(self, pair: Node, merge: Merge, *, is_stopped: bool) -> Message:
        if is_stopped:
            return Message(
                "Training stops here. Next would be {pair}, the highest, with a count of {count}.",
                pair=pair,
                count=merge.count,
            )
        return Message(
            "Next is {pair}, the highest, with a count of {count}.", pair=pair, count=merge.count
        )

    def ties(self, rivals: Message, merge: Merge) -> Message:
        return Message(
            "It <mark>ties</mark> with {pairs} at a count of {count}.",
            pairs=rivals,
            count=merge.count,
        )

    def value(self, step: Step, merge: Merge) -> str:
        return whole(merge.count)

    def conclusion(self, arithmetic: Node, step: Step, merge: Merge) -> Child:
        return arithmetic

    def aside(self, scenes: Scenes, scene: Scene) -> Message | None:
        return None


class HighestScore:
    title = Message("Pair scores · click for the sum")
    then = Message("Divide by the counts of its two tokens to get its score.")

    def wins(self, pair: Node, merge: Merge, *, is_stopped: bool) -> Message:
        if is_stopped:
            return Message(
                "Training stops here. Next would be {pair}, the highest, with a score of {score}.",
                pair=pair,
                score=str(merge.score),
            )
        return Message(
            "Next is {pair}, the highest, with a score of {score}.",
            pair=pair,
            score=str(merge.score),
        )

    def ties(self, rivals: Message, merge: Merge) -> Message:
        return Message(
            "It <mark>ties</mark> with {pairs} at a score of {score}.",
            pairs=rivals,
            score=str(merge.score),
        )

    def value(self, step: Step, merge: Merge) -> str:
        left, right = map(step.frequency, merge.ids)
        return f"{whole(merge.count)} / ({whole(left)} × {whole(right)})"

    def conclusion(self, arithmetic: Node, step: Step, merge: Merge) -> Child:
        return Message(
            "{sum}, so the score is {fraction} = {score}",
            sum=arithmetic,
            fraction=self.value(step, merge),
            score=str(merge.score),
        )

    def aside(self, scenes: Scenes, scene: Scene) -> Message | None:
        """The pair that BPE would take from the same corpus."""
        pair, count = scenes.concordance.most_frequent_pair(scene.step.number)
        if count == scene.sums[0].merge.count:
            return Message("No pair is more frequent, so BPE could take it too.")
        return Message(
            "BPE would take {pair}, with a count of {count}.",
            pair=pair_name(scenes.names(pair)),
            count=count,
        )
