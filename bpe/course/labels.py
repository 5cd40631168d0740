"""What menus and sentences call the settings and the tokenizers. No label is an identifier."""

from bpe.catalog.named import CATALOG

SETTING_NAMES = {
    "alphabet": "Alphabet",
    "split": "Split into words",
    "end_of_word": "End of a word",
    "ties": "A tie goes to",
}


CHOICE_LABELS: dict[str, dict[str, str]] = {
    "alphabet": {"chars": "Characters", "bytes": "Bytes"},
    "split": {
        "whitespace": "At spaces, dropping them",
        "gpt2": "GPT-2's rule, keeping spaces",
        "cl100k": "GPT-4's rule (cl100k)",
        "o200k": "GPT-4o's rule (o200k)",
        "none": "No split",
    },
    "end_of_word": {
        "none": "No marker",
        "separate": "</w> as its own symbol",
        "fused": "</w> on the last symbol",
    },
    "ties": {
        "first": "First met in the corpus",
        "max": "Last in alphabetical order",
        "min": "First in alphabetical order",
        "ids": "Lowest IDs",
    },
}
TOKENIZER_LABELS = {
    "own": "Your BPE",
    "own-wordpiece": "Your WordPiece",
    "own-unigram": "Your Unigram",
    "english": "Small English BPE",
    **{name: entry.label for name, entry in CATALOG.items()},
    "file": "Your file",
    "repository": "Your repository",
}
