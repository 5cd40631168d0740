"""The pages of the course, in order."""

from typing import NamedTuple


class Chapter(NamedTuple):
    address: str  # in links, so it never changes
    title: str
    summary: str
    try_this: str
    example: str = "banana"  # the preset that it shows until the user chooses a corpus


COURSE = (
    Chapter(
        "",
        "Why subwords",
        "Words, characters, and what lies between.",
        "Put your own name in the sentence. Which level can still spell it, and at what length?",
        example="python",
    ),
    Chapter(
        "train",
        "Train",
        "Step through every merge of BPE.",
        "Change the tie rule in the side bar. At which merge do the two runs part?",
    ),
    Chapter(
        "encode",
        "Encode",
        "Replay the merges on new text.",
        "Type a word that is not in the corpus, and predict its tokens before you step.",
    ),
    Chapter(
        "bytes",
        "Bytes",
        "How 256 tokens spell every script.",
        "Find a character that takes one byte, then two, three and four.",
    ),
    Chapter(
        "compare",
        "Compare",
        "One text through real tokenizers.",
        "Find a text on which BERT needs fewer tokens than GPT-2, and one that it cannot spell.",
    ),
    Chapter(
        "vocabulary",
        "Vocabulary",
        "Look inside a real vocabulary.",
        "Search for your home town. Is it one token? What does that say about the training text?",
    ),
    Chapter(
        "wordpiece",
        "WordPiece",
        "BERT's way: merge by score, match the longest.",
        "Make one word a hundred times more frequent. Is it merged sooner, as under BPE?",
        example="hug",
    ),
    Chapter(
        "unigram",
        "Unigram",
        "T5's way: start large, and prune.",
        "Find a word whose best path and runner-up are equally likely. Why are they?",
        example="hug",
    ),
    Chapter(
        "special-tokens",
        "Special tokens",
        "Padding, masks, and where a text ends.",
        "Add one long sentence to the batch, and watch what padding does to the unmasked loss.",
    ),
    Chapter(
        "languages",
        "Languages",
        "What the same meaning costs.",
        "In the experiment, find the least share of Portuguese that removes half of its premium.",
        example="python",
    ),
    Chapter(
        "practice",
        "Practice",
        "Predict, race, and check your homework.",
        "Write BPE yourself, and paste its merges into Check my merges.",
    ),
)
