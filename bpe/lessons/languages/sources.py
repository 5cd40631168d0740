"""Which text the Languages page measures: the story, the UDHR, or the visitor's own."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
import streamlit as st

from bpe import limits
from bpe.course.values import OneOf, Whole
from bpe.errors import TokenizerError
from bpe.languages.declaration import SOURCE
from bpe.languages.texts import Texts, built_in
from bpe.lessons.languages import keys, udhr_text
from bpe.lessons.languages.typed import parse_typed
from bpe.messages import Message, sentences, tr
from bpe.render.data import csv_bytes
from bpe.ui import cache, controls, reading, show, text_files, work
from bpe.ui.visitor import drawing, on_screen, state

_AT_FIRST = 2_000_000  # characters, or about half a minute of counting for one tokenizer
_READING = Message("Reading the texts…")


@dataclass(frozen=True)
class Prepared:
    """A text as every section measures it."""

    given: Texts  # before NFC
    nfc: bool

    @property
    def texts(self) -> Texts:
        return self.given.in_nfc if self.nfc else self.given


def is_udhr(texts: Texts) -> bool:
    return texts.source == SOURCE and texts.has_gaps


def is_ours(texts: Texts) -> bool:
    """Whether it is the story or the UDHR, and so holds nothing of a visitor's."""
    return texts is built_in() or is_udhr(texts)


def bring() -> None:
    """The controls for one's own texts. Using either makes it the source."""
    _agree_with_the_language()
    drawing().drawn.add(keys.TEXTS.name)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.pills(
            keys.TEXTS, Message("Every section measures", "followed by a choice of texts")
        )
        show.download(
            Message("↓ Download the story as a sheet"), story_sheet, "story.csv", quiet=True
        )
    left, right = st.columns(2, gap="medium")
    with left:
        label = Message("A language, a colon and a sentence on each line")
        controls.text(keys.TYPED, label, then=lambda: state().set(keys.TEXTS, "typed"), height=150)
        st.caption(
            tr(
                "For more sentences, leave an empty line and go on. Or download the story, add a "
                "column under your language's name, translate some rows, and upload it."
            )
        )
    with right:
        label = Message(
            "A table with a column for each language, or a text, document or subtitles for each"
        )
        use_them = partial(state().set, keys.TEXTS, "files")
        text_files.upload(keys.TRANSLATIONS, keys.TRANSLATIONS_ENCODING, label, then=use_them)
        st.caption(tr("Text files have a line for each sentence, and names like `por_Latn.dev`."))


def story_sheet() -> bytes:
    """A column for each language, with English first."""
    story = built_in()
    tags = sorted(story.passages, key=lambda tag: (tag != "en", story.names[tag]))
    return csv_bytes(pd.DataFrame({story.names[tag]: story.passages[tag] for tag in tags}))


def current() -> Texts:
    """The texts in use. Their controls are in one section, but every section's link holds them."""
    _agree_with_the_language()
    source = on_screen(keys.TEXTS)
    if source == "passage":
        return built_in()
    if source == "udhr":
        try:
            return udhr_text.needed()
        except TokenizerError as problem:
            show.warning(
                sentences(Message("The story is shown in place of the UDHR."), problem.message)
            )
            for key in (keys.LANGUAGE, keys.LANGUAGES, keys.BASELINE):  # the link is not at fault
                state().from_link.pop(state().location(key), None)
            return built_in()
    if source == "typed":
        typed = on_screen(keys.TYPED)
        limits.check_size(Message("The text"), len(typed.encode()), limits.TEXT_BYTES)
        parse, long = partial(parse_typed, typed), len(typed) > reading.QUICK_SIZE
        return work.read("texts", typed, parse, _READING, long=long)
    if not (files := on_screen(keys.TRANSLATIONS)):
        raise TokenizerError(Message('There are no files yet. Upload some under "Your own texts".'))
    encoding = text_files.encoding(keys.TRANSLATIONS, keys.TRANSLATIONS_ENCODING)
    read, long = partial(reading.translations_in, files, encoding), reading.is_slow(files)
    return work.read("texts", (files, encoding), read, _READING, long=long)


def prepared(texts: Texts) -> Prepared:
    """Draw the controls that act on the whole text. Every section has them in a menu."""
    if is_ours(texts):
        if drawing().once(keys.TEXTS.name):
            assert isinstance(keys.TEXTS.type, OneOf)
            ours = {name: keys.TEXTS.type.options[name] for name in ("passage", "udhr")}
            controls.choice(keys.TEXTS, Message("Text"), ours)
        return Prepared(texts, nfc=False)
    return Prepared(_first_passages(texts), nfc())


def nfc() -> bool:
    """One switch serves the texts and the experiment's books."""
    if not drawing().once(keys.NFC.name):
        return on_screen(keys.NFC)
    why = Message("Joins each letter with its accents, where Unicode can.")
    return controls.toggle(keys.NFC, Message("Normalize to NFC"), help=why)


def follow_the_language() -> None:
    """A language that the story lacks is in the UDHR."""
    if _story_lacks_the_language():
        state().set(keys.TEXTS, "udhr")


def _agree_with_the_language() -> None:
    """A link may name such a language and no text. Otherwise it ends on a return to the story."""
    if state().get(keys.TEXTS) == "passage" and _story_lacks_the_language():
        if (at := state().location(keys.LANGUAGE)) in state().from_link:
            state().record(keys.TEXTS, "udhr")
        else:
            state().drop(at)


def _story_lacks_the_language() -> bool:
    language = state().values.get(state().location(keys.LANGUAGE))
    return language is not None and language not in built_in().passages


def _first_passages(texts: Texts) -> Texts:
    """All of FLORES-200 takes minutes to count, so a large text starts with its first passages."""
    if texts.size <= _AT_FIRST:
        return texts
    length = len(next(iter(texts.passages.values())))
    start = max(1, length * _AT_FIRST // texts.size)
    most = controls.number(
        keys.FIRST_PASSAGES,
        Message("Passages to use, of {count}", count=length),
        start,
        Whole(1, length),
    )

    def cut() -> Texts:
        note = Message(
            'The first {count} of {total} passages are used. See "Passages to use".',
            count=most,
            total=length,
        )
        kept = {tag: own[:most] for tag, own in texts.passages.items()}
        source = Message("{text}, the first {count} passages", text=texts.source, count=most)
        return replace(texts, passages=kept, notes=(note, *texts.notes), source=source)

    return cache.get("first passages", (texts, most), cut) if most < length else texts
