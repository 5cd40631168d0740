"""What menus and sentences call the tokenizers. No label is an identifier."""

from bpe.catalog.named import CATALOG
from bpe.messages import Message, Wording

# Places for a visitor's own tokenizers. Each holds one, so that several can be compared.
UPLOADS = {
    "file": Message("Your file"),
    "file-2": Message("Your second file"),
    "file-3": Message("Your third file"),
}
REPOSITORIES = {
    "repository": Message("Your repository"),
    "repository-2": Message("Your second repository"),
    "repository-3": Message("Your third repository"),
}
# These are uploads too, since only someone who has accepted their terms can download them.
GATED = {
    place: Message("{model} (your file)", model=model)
    for place, model in (("llama", "Llama"), ("gemma", "Gemma"))
}

TOKENIZER_LABELS: dict[str, Wording] = {
    "own": Message("Your [[BPE]]", "a tokenizer's name"),
    "own-wordpiece": Message("Your WordPiece"),
    "own-unigram": Message("Your Unigram"),
    "english": Message("Small English [[BPE]]", "a tokenizer's name"),
    "portuguese": Message("Small Portuguese [[BPE]]", "a tokenizer's name"),
    **{name: entry.label for name, entry in CATALOG.items()},
    **GATED,
    **UPLOADS,
    **REPOSITORIES,
}
