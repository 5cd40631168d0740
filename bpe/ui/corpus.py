"""The side bar: the corpus and settings that all pages share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, cast

import streamlit as st

from bpe import limits
from bpe.algorithms.settings import CHOICES, Settings, checked_special_tokens
from bpe.course.links import Lesson
from bpe.course.presets import CHOICE_LABELS, PRESETS, SETTING_NAMES
from bpe.errors import TokenizerError
from bpe.inputs.corpus import Kind, Reading, read_files
from bpe.inputs.counts import format_counts, parse_counts
from bpe.ui import controls, show, state, work

_OWN = {"own": "Type or paste your own…", "file": "Upload files…"}
_KINDS = {"text": "Text", "counts": "Word counts"}
_OWN_MERGES = 300
_LONGEST_EDITABLE = 10_000


@dataclass(frozen=True, eq=False)
class LoadedCorpus:
    """A corpus that was read, with a short key to cache by."""

    contents: str | Mapping[str, int]
    notes: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        text = self.contents if isinstance(self.contents, str) else repr(self.contents)
        return type(self.contents).__name__ + blake2b(text.encode()).hexdigest()

    @cached_property
    def characters(self) -> int:
        """How many distinct ones there are."""
        return len(set(self.contents if isinstance(self.contents, str) else "".join(self.contents)))

    @cached_property
    def size(self) -> int:
        """In characters, which is roughly what training costs."""
        return (
            len(self.contents) if isinstance(self.contents, str) else sum(map(len, self.contents))
        )


@dataclass(frozen=True)
class Setup:
    """What the side bar says."""

    source: LoadedCorpus | TokenizerError
    settings: Settings
    merges: int
    sentence: str

    @property
    def corpus(self) -> LoadedCorpus:
        """The corpus. A page that needs none is not disturbed by a bad one."""
        if isinstance(self.source, TokenizerError):
            raise TokenizerError(str(self.source))
        return self.source


def setup() -> Setup:
    found: Setup = state.current().kept["setup"]
    return found


def _preset_values(name: str) -> dict[str, str]:
    preset = PRESETS[name]
    return {
        "preset": name,
        "kind": "text" if isinstance(preset.corpus, str) else "counts",
        "merges": str(preset.merges),
        "sentence": preset.sentence,
        **{setting: getattr(preset.settings, setting) for setting in CHOICES},
    }


def completed(lesson: Lesson) -> Lesson:
    """A short link such as `?preset=low`, with the values that it takes for granted."""
    name = lesson.values.get("preset", "own" if "corpus" in lesson.values else "")
    if not name:
        return lesson
    state.current().corpus_chosen = True
    implied = _preset_values(name) if name in PRESETS else {"preset": name}
    return replace(lesson, values={**implied, **lesson.values})


def side_bar(example: str) -> None:
    """Draw the controls. Until the user chooses a corpus, each page shows its own `example`."""
    visitor = state.current()
    if not visitor.corpus_chosen and visitor.values.get("preset") != example:
        linked = {key: visitor.values[key] for key in visitor.from_link if key in state.SHARED}
        _take_preset(example)
        visitor.values |= linked
    labels = {name: preset.label for name, preset in PRESETS.items()}
    name = controls.choice("preset", "Corpus", _OWN | labels, example, then=_preset_changed)
    source: LoadedCorpus | TokenizerError
    try:
        source = _from_files() if name == "file" else _typed() if name == "own" else _preset(name)
    except TokenizerError as error:
        source = error
    merges = controls.number("merges", "Merges", _OWN_MERGES, 0, limits.MERGES, then=_chosen)
    settings = _settings()
    sentence = state.read("sentence", "Type a sentence of your own.", str)
    visitor.kept["setup"] = Setup(source, settings, merges, sentence)


def _settings() -> Settings:
    def setting(name: str) -> Any:
        return controls.choice(name, SETTING_NAMES[name], CHOICE_LABELS[name], then=_chosen)

    ties = setting("ties")
    with st.expander("More settings"):
        alphabet = setting("alphabet")
        split = setting("split")
        end_of_word = setting("end_of_word")
        special = controls.unlimited_text(
            "special", "Special tokens, with spaces between", "", _chosen, height=68
        )
    return Settings(alphabet, split, end_of_word, ties, checked_special_tokens(special.split()))


def _kind(then: controls.Then = None) -> Kind:
    return cast(Kind, controls.pills("kind", "Read it as", _KINDS, then=then, width="stretch"))


def _preset(name: str) -> LoadedCorpus:
    contents = PRESETS[name].corpus
    typed = contents if isinstance(contents, str) else format_counts(contents)
    if len(typed) <= _LONGEST_EDITABLE:
        widget = f"widget:preset:{name}"
        _kind(then=lambda: _make_own(typed))
        st.session_state.setdefault(widget, typed)
        st.text_area(
            "Corpus text",
            key=widget,
            on_change=lambda: _make_own(st.session_state.pop(widget)),
            height=120,
            label_visibility="collapsed",
        )
    st.caption(PRESETS[name].note)
    return work.remembered("corpus", name, lambda: LoadedCorpus(contents))


def _typed() -> LoadedCorpus:
    kind = _kind()
    hint = "Paste a page of a book." if kind == "text" else "low ×5\nlower ×2"
    typed = controls.unlimited_text(
        "corpus", "Corpus text", "", height=120, placeholder=hint, label_visibility="collapsed"
    )
    if not typed.strip():
        raise TokenizerError("The corpus is empty. Type or paste one in the side bar.")
    limits.check_size("The corpus", len(typed), limits.CORPUS_BYTES)
    try:
        return work.remembered(
            "corpus",
            (kind, typed),
            lambda: LoadedCorpus(typed if kind == "text" else parse_counts(typed)),
        )
    except TokenizerError as error:
        advice = "If this is running text, choose Text in the side bar."
        raise TokenizerError(f"{error} {advice}") from None


def _from_files() -> LoadedCorpus:
    kind = _kind()
    files = controls.files(
        "corpus_files", "Text files, or tables of counts", limits.CORPUS_BYTES, state.rewind_players
    )
    if not files:
        raise TokenizerError("There is no corpus yet. Upload a file in the side bar.")
    encoding = controls.encoding("encoding")

    def read() -> LoadedCorpus:
        reading: Reading = read_files(files, kind=kind, encoding=encoding)
        return LoadedCorpus(reading.corpus, reading.notes)

    corpus = work.remembered("corpus", (state.files_id("corpus_files"), kind, encoding), read)
    for note in corpus.notes:
        show.warning(note)
    return corpus


def _take_preset(name: str) -> None:
    """A preset's corpus and settings. A sentence that the user typed stays."""
    values, taken = state.current().values, _preset_values(name)
    if values.get("sentence") not in (None, *(preset.sentence for preset in PRESETS.values())):
        del taken["sentence"]
    values |= taken


def _chosen() -> None:
    state.current().corpus_chosen = True


def _preset_changed() -> None:
    values = state.current().values
    if values["preset"] in PRESETS:
        _take_preset(values["preset"])
    else:
        values |= {"merges": str(_OWN_MERGES), "split": "gpt2", "end_of_word": "none"}
        if values["preset"] == "file" or not values.get("corpus"):
            values["kind"] = "text"
    _chosen()
    state.rewind_players()


def _make_own(typed: str) -> None:
    """An edited preset is the user's own corpus."""
    values = state.current().values
    merges = max(int(values["merges"]), _OWN_MERGES)
    values |= {"preset": "own", "corpus": typed, "merges": str(merges)}
    _chosen()
    state.touch()
    state.rewind_players()
