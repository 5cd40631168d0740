"""The pages of the course, in order, and in the groups of the navigation."""

from functools import cache
from typing import NamedTuple


class Chapter(NamedTuple):
    address: str  # in links, so it never changes
    title: str
    summary: str
    example: str = "banana"  # the preset that it shows until the user chooses a corpus
    follows_corpus: bool = True  # if not, a corpus chosen on another page leaves it alone

    @property
    def script(self) -> str:
        """The name of its file in pages/."""
        return self.address or "why-subwords"


GROUPS = {
    "How BPE works": (
        Chapter("", "Why subwords", "Words, characters, and what lies between.", "python", False),
        Chapter("train", "Train", "Step through every merge of BPE."),
        Chapter("encode", "Encode", "Replay the merges on new text."),
        Chapter("bytes", "Bytes", "How 256 tokens spell every script."),
    ),
    "Real tokenizers": (
        Chapter("playground", "Playground", "Type, and watch the tokens follow."),
        Chapter("compare", "Compare", "One text through real tokenizers."),
        Chapter("vocabulary", "Vocabulary", "Look inside a real vocabulary."),
        Chapter("special-tokens", "Special tokens", "Padding, masks, and where a text ends."),
        Chapter("quirks", "Why models stumble", "What tokens do to a real model's answers."),
    ),
    "Other algorithms": (
        Chapter("wordpiece", "WordPiece", "BERT's way: merge by score, match the longest.", "hug"),
        Chapter("unigram", "Unigram", "T5's way: start large, and prune.", "hug"),
    ),
    "Languages and practice": (
        Chapter("languages", "Languages", "What the same meaning costs.", "python"),
        Chapter("practice", "Practice", "Predict, race, and check your homework."),
    ),
}
COURSE = tuple(chapter for group in GROUPS.values() for chapter in group)


@cache
def chapter_at(address: str) -> Chapter:
    return next(chapter for chapter in COURSE if chapter.address == address)
