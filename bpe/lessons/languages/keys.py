"""The keys of the Languages page."""

from bpe import limits
from bpe.course import keys as shared
from bpe.course.keys import Key, encoding_key
from bpe.course.values import Amount, Files, Flag, OneOf, SomeOf, Text, Whole
from bpe.languages.bars import MEASURES
from bpe.languages.parallel import MAX_BYTES
from bpe.lessons.languages import as_read
from bpe.lessons.languages.experiment.trials import SHARES
from bpe.messages import Message, percent

# A language that has no tag is called by its heading, which is in the visitor's own words.
_TAGS = r"(([a-z]{2,3}[0-9]?|[0-9]{3})([-_][A-Za-z0-9]{1,4})*(,|$))*"

# What is measured
_SOURCES = {
    "passage": Message("Built-in passage"),
    "udhr": Message("The UDHR"),
    "typed": Message("What I typed"),
    "files": Message("My files"),
}
TEXTS = Key("texts", "which texts are measured", OneOf(_SOURCES), "passage")
_TYPED = (
    "English: The library opens at nine.\n"
    "Portuguese: A biblioteca abre às nove.\n"
    "Japanese: 図書館は九時に開きます。"
)
TYPED = Key("typed", Message("your typed translations"), Text(), _TYPED)
TRANSLATIONS_ENCODING = encoding_key("translations_encoding", "your files of translations")
_TRANSLATIONS = Files(MAX_BYTES, as_read.translations, TRANSLATIONS_ENCODING.name)
TRANSLATIONS = Key("translations", Message("your files of translations"), _TRANSLATIONS, ())
FIRST_PASSAGES = Key("first_passages", "how many passages of a large text are used", Whole(1))
NFC = Key("nfc", "whether accents are joined to their letters first", Flag(), False)
BASELINE = Key("baseline", "the language that the others are compared with", OneOf(), public=_TAGS)
LANGUAGES = Key("languages", "the languages to chart; none means all", SomeOf(), public=_TAGS)
SCRIPT = Key("script", "the script to chart, or `all`", OneOf(), "all")
BY_SCRIPT = Key("by_script", "whether languages are grouped by script", Flag(), False)
LANGUAGE = Key("language", "the language to look closer at", OneOf(), public=_TAGS)

# The charts
_MEASURES = {column: measure.label for column, measure in MEASURES.items()}
_BARS = {column: _MEASURES[column] for column in ("tokens_per_word", "premium")}
BARS = Key("bars", "the measure of the first chart", OneOf(_BARS), "tokens_per_word")
PASSAGE = Key("passage", "the sentence that is shown", Whole(1), 1)
MEASURE = Key("measure", "the measure for every tokenizer", OneOf(_MEASURES), "premium")
GROUPED = Key("grouped", "the languages that stand side by side", SomeOf(), public=_TAGS)
CONTEXT = Key("context", "the context window, in tokens", Whole(1), 8192)
PRICE = Key("price", "the price of a million tokens", Amount(1e6), 1.0)
WORDS = Key("words", "the length of the document, in words", Whole(1), 10_000)

# The experiment
MOST_OTHERS = 5
_REMEDIES = {"mix": Message("1. Train on a mix"), "extend": Message("2. Add new tokens")}
REMEDY = Key("remedy", "which remedy the experiment tries", OneOf(_REMEDIES), "mix")
_MATERIAL = {"texts": Message("The passages"), "books": Message("My books")}
TRAIN_ON = Key("train_on", "what the experiment trains on", OneOf(_MATERIAL), "texts")
BOOKS_ENCODING = encoding_key("books_encoding", "the books")
_BOOKS = Files(limits.CORPUS_BYTES, as_read.books, BOOKS_ENCODING.name)
BOOKS = Key("books", Message("your books"), _BOOKS, ())
ADDED = Key("added", "the language that the experiment helps", OneOf(), public=_TAGS)
OTHERS = Key("others", "the languages of the rest", SomeOf(), public=_TAGS)
PARTS = {
    number: Key(f"parts_{number}", f"the parts of the rest in language {number}", Whole(1, 100), 1)
    for number in range(1, MOST_OTHERS + 1)
}
SHARE = Key(
    "share", "its share, in per cent", OneOf({str(n): percent(n / 100) for n in SHARES}), "10"
)
MIX_BYTES = Key("mix_bytes", "the size of the training text", Whole(1))
MIX_MERGES = Key("mix_merges", "the merges to learn", Whole(1, 5000))
_SPLITS = {name: shared.SPLIT.options[name] for name in ("gpt2", "o200k")}
MIX_SPLIT = Key("mix_split", "how the mix is split into words", OneOf(_SPLITS), "gpt2")
NEW_TOKENS = Key("new_tokens", "how many tokens an old tokenizer has gained", Whole())
