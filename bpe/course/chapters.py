"""The pages of the course, in order, and in the groups of the navigation."""

from functools import cache
from typing import NamedTuple

from bpe.messages import Message, Wording


class Chapter(NamedTuple):
    address: str  # in links, so it never changes
    title: Wording
    summary: Message
    example: str = "banana"  # the preset that it shows until the user chooses a corpus
    follows_corpus: bool = True  # if not, a corpus chosen on another page leaves it alone

    @property
    def script(self) -> str:
        """The name of its file in pages/."""
        return self.address or "why-subwords"


LEARN = (
    Chapter(
        "",
        Message("Why subwords", "a page's title"),
        Message("A model needs numbers."),
        "python",
        False,
    ),
    Chapter("train", Message("Train", "a page's title"), Message("Where do the pieces come from?")),
    Chapter("encode", Message("Encode", "a page's title"), Message("How is a new text cut?")),
    Chapter("bytes", Message("Bytes"), Message("What about a letter that is new?")),
    Chapter(
        "compare",
        Message("Compare", "a page's title"),
        Message("Do all models cut a text in the same way?"),
    ),
    Chapter(
        "quirks", Message("Why models stumble", "a page's title"), Message("What can go wrong?")
    ),
    Chapter(
        "languages", Message("Languages"), Message("Does every language cost the same?"), "python"
    ),
    Chapter("recap", Message("Recap", "a page's title"), Message("What have you learned?")),
)
_EXPLORE = (
    Chapter(
        "playground",
        Message("Playground", "a page's title"),
        Message("Type, and watch the tokens follow."),
    ),
    Chapter("vocabulary", Message("Vocabulary"), Message("Look inside a real vocabulary.")),
    Chapter(
        "special-tokens",
        Message("Special tokens"),
        Message("Padding, masks, and where a text ends."),
    ),
    Chapter(
        "wordpiece", "WordPiece", Message("BERT's way: merge by score, match the longest."), "hug"
    ),
    Chapter("unigram", "Unigram", Message("T5's way: start large, and prune."), "hug"),
    Chapter(
        "practice",
        Message("Practice", "a page's title"),
        Message("Predict merges, answer questions, and race BPE."),
    ),
)
_TEACH = Chapter(
    "teach", Message("Teach", "a page's title"), Message("Lessons, worksheets and homework.")
)
GROUPS = {
    Message("Learn", "a group of pages"): LEARN,
    Message("Explore", "a group of pages"): _EXPLORE,
    _TEACH.title: (_TEACH,),
}
COURSE = tuple(chapter for group in GROUPS.values() for chapter in group)


@cache
def chapter_at(address: str) -> Chapter:
    return next(chapter for chapter in COURSE if chapter.address == address)


def following(chapter: Chapter) -> Chapter | None:
    """Where Next leads: on through the chapter's group, and from the recap to Practice."""
    if chapter.address == "recap":
        return chapter_at("practice")
    [group] = [group for group in GROUPS.values() if chapter in group]
    return next(iter(group[group.index(chapter) + 1 :]), None)
