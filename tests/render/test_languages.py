import json

import altair as alt
import pandas as pd
import pytest

import bpe
from bpe.course.presets import PRESETS, python_manual
from bpe.messages import in_language
from bpe.render.chart_svg import chart_svg
from bpe.render.charts import Figure
from bpe.render.nodes import html
from bpe.render.player.by_algorithm import PICTURES
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import description
from bpe.ui.player import _Windows
from tests import pseudo

HUG = PRESETS["hug"].corpus
RUNS = [
    bpe.train({"banana": 5000, "ação": 1200}, alphabet="bytes"),
    bpe.train(python_manual()[:3000], merges=12),
    bpe.train_wordpiece(HUG),
    bpe.train_unigram(HUG, vocab_size=9, by_hand=True),
]


def frames(film):
    return [html(film.frame(number).stage) for number in range(film.last + 1)]


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize(
    "make",
    [
        lambda run: PICTURES[run.algorithm].training(run),
        lambda run: EncodingFilm(run.tokenizer(), "unhug ação"),
    ],
)
def test_a_film_shows_nothing_of_the_language_in_which_it_was_last_seen(run, make):
    english = frames(make(run))
    with pseudo.installed():
        with in_language(pseudo.CODE):
            film = make(run)
            other = frames(film)
        assert frames(film) == english
    assert all(frame != translated for frame, translated in zip(english, other, strict=True))
    assert not any("Part of" in frame for frame in other)


def test_a_frame_writes_its_numbers_as_the_language_does():
    film = PICTURES["BPE"].training(RUNS[0])
    assert "×5,000" in html(film.frame(0).stage)
    with in_language("pt"):
        shown = html(film.frame(0).stage)
    assert "×5.000" in shown and "10.000" in shown and ",000" not in shown


def test_shared_windows_stay_in_their_language_whoever_asks_for_one():
    film = PICTURES["BPE"].training(bpe.train(python_manual()[:3000], merges=30))
    windows = _Windows(film, False, (), shared=True)
    with pseudo.installed(), in_language(pseudo.CODE):
        assert json.loads(windows.holding(25))["frames"][0]["say"].startswith("Merge 20 joined")


def test_the_script_is_left_to_fill_in_the_step():
    labels = description(PICTURES["Unigram"].training(RUNS[3]))["labels"]
    assert labels["place"] == "Round {number} of {last}"


def bar_chart():
    data = pd.DataFrame({"name": ["a"], "tokens": [1234.5]})
    label = alt.Text("tokens:Q", format=",.1f")
    return Figure("", alt.Chart(data).mark_text().encode(y="name:N", text=label), data)


def test_a_saved_chart_writes_its_numbers_as_the_language_does():
    figure = bar_chart()
    assert ">1,234.5<" in chart_svg(figure, 300)
    with in_language("pt"):
        assert ">1.234,5<" in chart_svg(figure, 300)
