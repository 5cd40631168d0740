"""The sections of the start page."""

from functools import partial

import streamlit as st

from bpe.course.chapters import COURSE
from bpe.lessons.why_subwords import keys, levels, pictures
from bpe.lessons.why_subwords.levels import Level, Study
from bpe.ui import controls, corpus, layout, show, work

LONGEST = 300


def three_levels() -> tuple[Study, str]:
    """Returns the corpus at every level, and the sentence."""
    example = (
        "The tokenizer is running a lovely program."
        if corpus.is_preset("python")
        else corpus.examples().sentence
    )
    text = show.start_of(controls.line(keys.TEXT, "Type a sentence", example), LONGEST)
    source = corpus.in_use()
    make = partial(levels.study, source.contents)
    study = work.result(
        "levels", source.key, make, "Reading the corpus…", long=source.size > levels.SAMPLE
    )
    level = study.level(controls.chosen(keys.LEVEL, *_stops(study)))
    show.picture(pictures.side_by_side(study, level, text))
    st.write(
        "Characters make a text long. Words turn whatever is new into `<UNK>`. Subwords keep "
        "common words whole and split the rest. All three vocabularies come from the corpus in "
        "the side bar."
    )
    with st.container(key="onward"):
        layout.link("train", "**See how subwords are found: Train** →")
    return study, text


def costs(study: Study, text: str) -> Level:
    """Returns the level that the user chose."""
    show.heading("From characters to words")
    label = "Each merge adds one longer token to the vocabulary"
    level = study.level(controls.stops(keys.LEVEL, label, *_stops(study)))
    show.picture(pictures.sentence(study.split(level, text)))
    charts = {
        "length": pictures.length,
        "attention": pictures.attention,
        "unknown-rate": pictures.unknown_rate,
        "growth": pictures.growth,
    }
    places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for place, (name, draw) in zip(places, charts.items(), strict=True):
        with place:
            show.figure(draw(study, level), name)
    sample = ""
    if corpus.in_use().size > levels.SAMPLE:
        sample = f" Only the first {levels.SAMPLE:,} characters are used."
    st.caption(
        f"The corpus's last {study.held_out:,} words are held out: no vocabulary saw them. Spaces "
        "and punctuation are not counted. Attention compares every token with every other, hence "
        f"the square.{sample}"
    )
    return level


def related_words(study: Study, level: Level) -> None:
    show.heading("What related words share")
    related = show.start_of(
        controls.line(
            keys.RELATED,
            "Related words",
            "run running" if corpus.is_preset("python") else corpus.examples().sentence,
        ),
        LONGEST,
    )
    show.picture(pictures.side_by_side(study, level, related, ids=True))
    st.write(
        "Words that share an ID share what the model learns about it. Others start as strangers."
    )


def rows(study: Study, level: Level, text: str) -> None:
    words = study.split(level, text)
    left, right = st.columns(2, gap="medium")
    with left:
        show.heading("An ID is a row number")
        st.write(
            "It picks a row of the model's table of vectors. These are random, as before training."
        )
        show.picture(pictures.vector_rows([token for word in words for token in word]))
    with right:
        show.heading("Every token costs a row")
        st.write("To predict a token, the output layer scores every entry of the vocabulary.")
        width = controls.number(keys.WIDTH, "Numbers in a vector", width=200)
        show.picture(pictures.output_layers(study, level, width))


def course() -> None:
    show.heading("The course")
    for chapter in COURSE[1:]:
        layout.link(chapter.address, f"**{chapter.title}** · {chapter.summary}")


def _stops(study: Study) -> tuple[dict[str, str], str]:
    """The levels to choose from, and the one to start on."""
    names = {level.key: level.name for level in study.levels}
    return names, "1000" if "1000" in names else list(names)[len(names) // 2]
