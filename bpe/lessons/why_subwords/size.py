"""The start page's section on vocabulary size, which works on the visitor's corpus."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from bpe import limits
from bpe.catalog import named
from bpe.course.corpus import LoadedCorpus, source_of
from bpe.course.keys import PRESET, Key
from bpe.inputs.tables import first_few
from bpe.lessons.why_subwords import charts, keys, levels, pictures, sections
from bpe.lessons.why_subwords.levels import Level, Reference, Study
from bpe.messages import Message, Wording, tr
from bpe.render.charts import Figure
from bpe.ui import cache, controls, corpus, runs, save_menu, show, tokenizers, work
from bpe.ui.encoding import is_slow
from bpe.ui.visitor import drawing, state

_LONG = 600_000  # characters
_REFERENCES = ("gpt2", "o200k")


def section_of_link() -> str | None:
    """A link may name a corpus or a level and no section. It means the one that shows them."""
    of_size: list[Key[Any]] = [PRESET, keys.LEVEL, keys.RELATED, keys.WIDTH]
    return "size" if any(map(state().is_chosen, of_size)) else None


def section() -> None:
    text = sections.sentence(_example())
    chosen = corpus.choose()
    save_menu.note_tokenizer(runs.described("BPE", chosen))
    study, level = from_characters_to_words(chosen, text)
    costs(chosen, study, level)
    related_words(study, level)
    rows(study, level, text)


def _example() -> str:
    if corpus.is_preset("python"):
        return "The function is returning an unbreakable string."
    return corpus.examples().sentence


def from_characters_to_words(chosen: LoadedCorpus, text: str) -> tuple[Study, Level]:
    """Returns the corpus at every level, and the level that the user chose."""
    make, long = partial(levels.study, chosen.contents), chosen.size > _LONG
    shared = cache.is_shared(chosen)
    study = work.result(
        "levels", chosen.key, make, Message("Reading the corpus…"), long=long, shared=shared
    )
    show.prose(
        Message(
            "A larger [[vocabulary]] makes a text shorter. Here all three come from the "
            "[[corpus]] in the side bar, and each [[merge]] adds one longer [[token]]."
        )
    )
    level = study.level(
        controls.stops(keys.LEVEL, Message("From characters to words"), *_stops(study))
    )
    show.picture(
        pictures.side_by_side(study, level, text), title=Message("From characters to words")
    )
    return study, level


def costs(chosen: LoadedCorpus, study: Study, level: Level) -> None:
    show.heading(Message("What each size costs"))
    show.prose(
        Message(
            "A model compares every [[token]] of a text with every other. This work is called "
            "[[attention]], and it grows with the square of the text's length."
        )
    )
    figures: dict[str, Callable[[Study, Level], Figure]] = {
        "length": partial(charts.length, references=_references(chosen, study)),
        "attention": charts.attention,
        "unknown-rate": charts.unknown_rate,
        "growth": charts.growth,
    }
    places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for place, (name, draw) in zip(places, figures.items(), strict=True):
        with place:
            show.figure(draw(study, level).stamped({"text": _corpus_name()}), name)
    show.prose(
        Message(
            "The [[corpus]]'s last {words, plural, one {# word is} other {# words are}} "
            "[[held-out]] text: no [[vocabulary]] saw them. [[Merges|merge]] go on until every "
            "word of the rest is one [[token]], or to {merges}. As in Languages, punctuation "
            "counts as tokens and not as words. A character that the corpus lacks is spelled in "
            "[[bytes|byte]], whose 256 tokens are left out of the sizes. The real "
            "[[tokenizers|tokenizer]] learned from other text, and most also spell the spaces.",
            words=study.held_out_words,
            merges=limits.MERGES,
        ),
        quiet=True,
    )


def _references(chosen: LoadedCorpus, study: Study) -> list[Reference]:
    """At first, those that are on this machine, so that this tab waits for no download."""
    usual = [name for name in _REFERENCES if named.is_cached(name)]
    finished = [name for name in tokenizers.LABELS if name not in tokenizers.OWN]
    names = tokenizers.choose_many(
        usual, finished, Message("Real tokenizers, as lines to compare with")
    )
    credited = list(drawing().tokenizers)
    loaded = tokenizers.get_many(names)
    drawing().tokenizers = credited  # one chart's legend names them, and no other figure has them
    found = []
    for name, tokenizer in loaded.items():
        label, lines = tokenizers.LABELS[name], study.held_out
        make = partial(levels.reference, label, tokenizer, lines, study.held_out_words)
        shared = cache.is_shared(chosen) and cache.is_shared(tokenizer)
        long = is_slow([tokenizer], "\n".join(lines))
        doing = Message("Counting tokens with {tokenizer}…", tokenizer=label)
        key = tokenizer, chosen.key
        found.append(work.result(f"reference:{name}", key, make, doing, long=long, shared=shared))
    return found


def _corpus_name() -> Wording:
    source = source_of(state())
    if source.files:
        return first_few([file.name for file in source.files])
    return source.name if source.preset else Message("your own text")


def related_words(study: Study, level: Level) -> None:
    show.heading(Message("What related words share"))
    related = show.start_of(
        controls.line(
            keys.RELATED,
            Message("Related words"),
            "run running" if corpus.is_preset("python") else corpus.examples().sentence,
        ),
        sections.LONGEST,
    )
    show.picture(
        pictures.side_by_side(study, level, related, ids=True),
        title=Message("What related words share"),
    )
    show.prose(
        Message(
            "Words that share an [[ID]] share what the model learns about it. Others start as "
            "strangers."
        )
    )


def rows(study: Study, level: Level, text: str) -> None:
    words = study.split(level, text)
    left, right = st.columns(2, gap="medium")
    with left:
        show.heading(Message("An ID is a row number"))
        st.write(
            tr(
                "It picks a row of the model's table of vectors. These are random, as before "
                "training."
            )
        )
        vectors = pictures.vector_rows([token for word in words for token in word])
        show.picture(vectors, title=Message("An ID is a row number"))
    with right:
        show.heading(Message("Every token costs a row"))
        st.write(tr("To predict a token, the output layer scores every entry of the vocabulary."))
        width = controls.number(keys.WIDTH, Message("Numbers in a vector"), width=200)
        show.picture(pictures.output_layers(study, level, width))


def _stops(study: Study) -> tuple[dict[str, Message], str]:
    """The levels to choose from, and the one to start on."""
    names = {level.key: level.name for level in study.levels}
    return names, "1000" if "1000" in names else list(names)[len(names) // 2]
