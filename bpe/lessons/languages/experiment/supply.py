"""What both remedies ask for: which text to train on, and how much of it."""

from collections.abc import Sequence
from functools import partial

from streamlit.delta_generator import DeltaGenerator

from bpe.core.tokenizer import Tokenizer
from bpe.course.values import OneOf, Whole
from bpe.errors import TokenizerError
from bpe.languages.names import script_of
from bpe.languages.texts import Texts, built_in
from bpe.languages.words import SCRIPTS_WITHOUT_WORDS
from bpe.lessons.languages import choosing, keys, sources
from bpe.lessons.languages.experiment.material import Material, from_books, from_texts, read_books
from bpe.lessons.languages.sources import Prepared
from bpe.messages import Message, Wording, listed, sentences
from bpe.render.charts import Figure
from bpe.ui import cache, controls, reading, show, side_bar, text_files, work
from bpe.ui.visitor import state

_USUAL_BYTES = 200_000
_SMALL = 20_000  # bytes


def text(settings: DeltaGenerator) -> Prepared:
    """The page's text, as the other sections measure it. Its controls stand in `settings`."""
    texts = sources.current()
    with settings:
        return sources.prepared(texts)


def books(settings: DeltaGenerator) -> Texts | None:
    """The user's books, or None to train on the passages. The choice stands in `settings`."""
    with settings:
        if (
            controls.pills(keys.TRAIN_ON, Message("Train on", "followed by a choice of texts"))
            != "books"
        ):
            return None
    label = Message("Books, named after their languages: `pt.txt`, `alice.en.pdf`")
    with side_bar.place("corpus"):
        if not (files := text_files.upload(keys.BOOKS, keys.BOOKS_ENCODING, label)):
            raise TokenizerError(
                Message("There are no books yet. Upload one for each language in the side bar.")
            )
    encoding = text_files.encoding(keys.BOOKS, keys.BOOKS_ENCODING)
    read, long = partial(read_books, files, encoding), reading.is_slow(files)
    found = work.read("books", (files, encoding), read, Message("Reading the books…"), long=long)
    with settings:
        return found.in_nfc if sources.nfc() else found


def added(texts: Texts, label: Wording) -> str:
    """The language to be helped. At first it is the one that the other sections look at."""
    names = choosing.menu(texts)
    others = [tag for tag in names if tag != texts.find("en")]
    default = state().get(keys.LANGUAGE, choosing.usual_language(texts, others), OneOf(names))
    return controls.choice(keys.ADDED, label, names, default, width=190)


def material(books: Texts | None, texts: Texts, tags: Sequence[str]) -> Material:
    def make() -> Material:
        if books:
            return from_books({tag: books.passages[tag] for tag in tags}, texts)
        return from_texts(texts, tags)

    return cache.get("material", (books, texts, *tags), make)


def size_and_merges(most_bytes: int) -> tuple[int, int]:
    label, usual_merges = Message("Training text, in bytes"), 300 if most_bytes < _SMALL else 2000
    size = controls.number(keys.MIX_BYTES, label, _USUAL_BYTES, Whole(1, most_bytes))
    return size, controls.number(keys.MIX_MERGES, Message("Merges to learn"), usual_merges)


def about(
    material: Material, books: Texts | None, texts: Texts, size: int, trained: Message
) -> None:
    """Say how small the experiment is, and what it was measured on. `trained` is our own prose."""
    small = unaligned = None
    if size < _SMALL:
        small = Message("That is tiny, so trust the curves' shape and not their height.")
    if not material.aligned:
        unaligned = Message(
            "The books are not translations of one another, so there is no [[premium]]. Name them "
            "after languages of the passages, as in `pt.txt`, to measure on those."
        )
    show.prose(
        sentences(trained, small, _test(material, texts), unaligned), quiet=True, always=True
    )
    wordless = [
        Message(
            "The words of {language} cannot be counted, so go by its premium, and not by its "
            "tokens a word.",
            language=material.names[tag],
        )
        for tag, own in material.held_out.items()
        if script_of("".join(own)) in SCRIPTS_WITHOUT_WORDS
    ]
    choosing.notes([*wordless, *material.notes, *texts.notes, *(books.notes if books else ())])


def _test(material: Material, texts: Texts) -> Message:
    count = listed(sorted(set(map(len, material.held_out.values()))), "or")
    if material.aligned and texts is built_in():
        return Message(
            "The test is [[held-out]] text: {count} model-translated sentences of each language.",
            count=count,
        )
    if material.aligned and sources.is_udhr(texts):
        return Message(
            "The test is [[held-out]] text: {count} articles of the UDHR of each language.",
            count=count,
        )
    return Message(
        "The test is [[held-out]] text: {count} sentences of each language.", count=count
    )


def figure(
    drawn: Figure, name: str, material: Material, tokenizer: Tokenizer | None = None
) -> None:
    """A chart whose data says what it was made from. `tokenizer` is the one that was extended."""
    about: dict[str, Wording] = {"text": material.source}
    if tokenizer:
        about |= {"tokenizer": tokenizer.name, "tokenizer_revision": tokenizer.revision}
    show.figure(drawn.stamped(about), name)
