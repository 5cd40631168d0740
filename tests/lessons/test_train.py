import re

import bpe
from bpe.course.presets import PRESETS
from bpe.lessons.train import panels
from bpe.render.nodes import html
from tests import paths


def test_a_format_that_cannot_hold_the_run_names_one_that_can(visit):
    assert "bpe-lab" in visit("/train?preset=sennrich").set(format="tokenizer.json").messages


def test_the_test_sentence_is_split_anew_at_every_step():
    film = panels.film(bpe.train(PRESETS["low"].corpus), "lowest")
    splits = [
        "|".join(re.findall('data-token="(.*?)"', html(film.frame(n).panels["sentence"])))
        for n in range(5)
    ]
    assert splits == ["l|o|w|e|s|t", "l|o|w|es|t", "l|o|w|est", "lo|w|est", "low|est"]


def test_the_page_shows_the_whole_textbook_file(visit):
    source = (paths.ROOT / "bpe" / "textbook.py").read_text("utf-8")
    assert source.strip() in [code.value for code in visit("/train").app.main.code]
