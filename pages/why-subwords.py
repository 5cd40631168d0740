from functools import partial

import streamlit as st

from bpe.course.chapters import COURSE
from bpe.lessons.why_subwords import levels, pictures
from bpe.ui import controls, corpus, layout, show, state, work

LONGEST = 300

layout.head("A network multiplies numbers, so text is first cut into tokens. But how large?")

text = controls.line("text", "Type a sentence", "The tokenizer is running a lovely program.")
source = corpus.setup().corpus
make = partial(levels.study, source.contents)
study = work.result(
    "levels", source.key, make, "Reading the corpus…", long=source.size > levels.SAMPLE
)
by_key = {level.key: level for level in study.levels}
stops = {key: level.name for key, level in by_key.items()}
middle = "1000" if "1000" in stops else list(stops)[len(stops) // 2]
state.afresh(source.key, "level")
level = by_key[controls.chosen("level", stops, middle)]

show.picture(pictures.side_by_side(study, level, text[:LONGEST]))
st.write(
    "Characters make a text long. Words turn whatever is new into `<UNK>`. Subwords keep common "
    "words whole and split the rest. All three vocabularies come from the corpus in the side bar."
)
with st.container(key="onward"):
    layout.link("train", "**See how subwords are found: Train** →")

show.heading("From characters to words")
controls.stops("level", "Each merge adds one longer token to the vocabulary", stops, middle)
words = study.split(level, text[:LONGEST])
show.picture(pictures.sentence(words))
for pair in ((pictures.length, pictures.attention), (pictures.unknown_rate, pictures.growth)):
    for column, draw in zip(st.columns(2, gap="medium"), pair, strict=True):
        with column:
            show.figure(draw(study, level), draw.__name__.replace("_", "-"))
sample = (
    f" Only the first {levels.SAMPLE:,} characters are used." if source.size > levels.SAMPLE else ""
)
st.caption(
    f"The corpus's last {study.held_out:,} words are held out: no vocabulary saw them. Spaces and "
    f"punctuation are not counted. Attention compares every token with every other, hence the "
    f"square.{sample}"
)

show.heading("What related words share")
related = controls.line("related", "Related words", "run running")
show.picture(pictures.side_by_side(study, level, related[:LONGEST], ids=True))
st.write("Words that share an ID share what the model learns about it. Others start as strangers.")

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
    width = controls.number("width", "Numbers in a vector", 768, 1, 100_000, width=200)
    show.picture(pictures.output_layers(study, level, width))

show.heading("The course")
for chapter in COURSE[1:]:
    layout.link(chapter.address, f"**{chapter.title}** · {chapter.summary}")
