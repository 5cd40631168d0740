"""The corpus in use, and its controls in the side bar."""

from functools import partial

import streamlit as st

from bpe.course import keys
from bpe.course.chapters import chapter_at
from bpe.course.corpus import LoadedCorpus, Source, looks_like_counts, source_of
from bpe.course.examples import Examples
from bpe.course.presets import GROUPS, PRESETS
from bpe.course.values import OneOf
from bpe.errors import TokenizerError
from bpe.languages.shown_names import alphabetical
from bpe.languages.texts import built_in
from bpe.messages import Message, tr
from bpe.ui import bring_back, cache, controls, reading, show, side_bar, text_files, work
from bpe.ui.visitor import drawing, state

_LONGEST_EDITABLE = 10_000  # characters of a preset
_HEADING = "above:"  # a heading's option is named after the preset below it


def choose() -> LoadedCorpus:
    """Draw the corpus's controls in the side bar, and return the corpus."""
    _controls()
    if state().corpus == "file":
        text_files.encoding(keys.CORPUS_FILES, keys.ENCODING)
    corpus = _loaded(source_of(state()))
    if drawing().once("corpus notes"):
        with side_bar.place("corpus"):
            for note in corpus.notes:
                show.warning(note)
    return corpus


def examples() -> Examples:
    """What suits the corpus. A page that needs no more of it is not disturbed by a bad one."""
    source = source_of(state())
    if source.preset:
        return source.preset.examples
    try:
        return _loaded(source).examples
    except TokenizerError:
        return Examples("Type a sentence of your own.", "word")


def is_built_in_example(text: str) -> bool:
    """Whether it is an example of a preset. Those of a visitor's corpus are their own words."""
    preset = source_of(state()).preset
    return preset is not None and text in preset.examples


def is_preset(name: str) -> bool:
    return source_of(state()).preset is PRESETS[name]


def _controls() -> None:
    if not drawing().once("corpus"):
        return
    with side_bar.place("corpus"):
        name = _menu()
        if name == "file":
            _files()
        elif name == "own":
            _own_text()
        else:
            _preset(name)


def _menu() -> str:
    """A menu cannot have headings, so each is an option that leads to the first of its group."""
    assert isinstance(keys.PRESET.type, OneOf)
    labels = keys.PRESET.type.options
    options = {name: label for name, label in labels.items() if name not in PRESETS}
    for heading, names in GROUPS.items():
        options[f"{_HEADING}{names[0]}"] = f"── {heading} ──"
        options |= {name: labels[name] for name in names}

    def leave_heading() -> None:
        picked = controls.chosen(keys.PRESET, options)
        if picked.startswith(_HEADING):
            state().set(keys.PRESET, picked.removeprefix(_HEADING))

    usual = chapter_at(state().page).example
    return controls.choice(keys.PRESET, Message("Corpus"), options, usual, leave_heading)


def _loaded(source: Source) -> LoadedCorpus:
    slot = f"corpus:{source.slot}"
    if reading.is_slow_corpus(source):
        read = partial(reading.corpus_of, source)
        return work.read(slot, source, read, Message("Reading the corpus…"), long=True)
    return cache.get(slot, source, source.load, shared=bool(source.preset))


def _own_text() -> None:
    hint = Message("Paste a page of a book, or words with their counts:")
    _text_box("", placeholder=f"{hint}\nlow 5, lower 2")
    _kind()


def _preset(name: str) -> None:
    if name == "passage":
        _passage_language()
    preset = source_of(state()).original or PRESETS[name]
    if len(preset.text) <= _LONGEST_EDITABLE or state().is_chosen(keys.CORPUS):
        _text_box(preset.text)
    else:
        bring_back.offer(state().location(keys.CORPUS))
    if source_of(state()).preset:
        st.caption(str(preset.note))
        return
    _kind()

    def undo() -> None:
        state().reset(keys.CORPUS)
        state().reset(keys.KIND)

    st.button(tr("↩ Back to the original"), on_click=undo, type="tertiary")


def _passage_language() -> None:
    def start_again() -> None:
        state().reset(keys.CORPUS)  # an edited passage is offered back
        state().reset(keys.KIND)

    names = alphabetical(built_in().shown.worded())
    controls.choice(
        keys.PASSAGE_LANGUAGE, Message("Language of the passage"), names, then=start_again
    )


def _text_box(default: str, placeholder: str | None = None) -> None:
    controls.text(
        keys.CORPUS,
        Message("Corpus text"),
        default,
        limit=None,
        height=120,
        placeholder=placeholder,
        label_visibility="collapsed",
    )


def _files() -> None:
    label = Message("Text, Word, PDF, HTML, subtitles, Parquet, or word counts")
    if text_files.upload(keys.CORPUS_FILES, keys.ENCODING, label):
        _kind()


def _kind() -> None:
    source = source_of(state())
    controls.pills(
        keys.KIND,
        Message("Read it as", "above the choices Text and Word counts"),
        default=source.likely_kind,
        width="stretch",
    )
    typed = source.typed
    if (
        typed
        and source.kind == "text"
        and cache.get("looks", typed, lambda: looks_like_counts(typed))
    ):
        with (
            drawing().places["notices"],
            st.container(horizontal=True, vertical_alignment="center"),
        ):
            st.write(tr("The corpus looks like word counts, but is being read as running text."))
            controls.button(Message("Read it as word counts"), keys.KIND, "counts", type="primary")
