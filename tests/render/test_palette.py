import itertools
from dataclasses import asdict

import numpy as np
import pytest

import bpe
from bpe.course.presets import PRESETS
from bpe.lessons.train import panels
from bpe.render import palette
from bpe.render.chips import chips
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import palette_of, window


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def test_chips_meet_wcag_aa_contrast():
    def luminance(colour):
        return linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05

    assert min(luminance(colour) / luminance(palette.INK) for colour in palette.COLOURS) >= 4.5


# Machado, Oliveira and Fernandes (2009), at full severity
VISIONS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("vision", VISIONS)
def test_chips_stay_distinct_under_colour_blindness(vision):
    def cielab(colour):
        seen = np.clip(VISIONS[vision] @ linear(colour), 0, 1)
        to_xyz = np.array(
            [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
        )
        x, y, z = np.cbrt(to_xyz @ seen / to_xyz.sum(axis=1))
        return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])

    pairs = itertools.combinations(map(cielab, palette.COLOURS), 2)
    assert min(np.linalg.norm(a - b) for a, b in pairs) > 10  # 2.3 is just noticeable


def painted(film, step, colours):
    """The colours of each token in a frame, as the browser gets them."""
    found = {}
    for attributes in (dict(row[1]) for row in window(film, colours, step, 1)["nodes"]):
        if attributes.get("class") == "chip text":
            found.setdefault(attributes["data-token"], set()).add(attributes["style"])
    return found


@pytest.mark.parametrize("name", PRESETS)
def test_a_token_keeps_its_colour_at_every_step_and_a_dozen_never_share_one(name):
    preset = PRESETS[name]
    run = bpe.train(preset.corpus, **asdict(preset.settings) | {"merges": 30})
    tokenizer = run.tokenizer()
    for film in (panels.film(run, preset.sentence), EncodingFilm(tokenizer, "lowest bananas")):
        colours, ever = palette_of(film), {}
        for step in range(film.last + 1):
            now = painted(film, step, colours)
            for token, styles in now.items():
                assert ever.setdefault(token, styles) == styles and len(styles) == 1
            if len(now) <= 12:
                assert len(set.union(set(), *now.values())) == len(now)


def test_the_tokens_of_a_small_corpus_differ_even_when_the_whole_stage_has_too_many():
    film = panels.film(bpe.train({"low": 5, "lower": 2, "newest": 6, "widest": 3}), "lowest")
    colours = palette_of(film)
    for step in range(film.last + 1):
        tokens = {token for word, _ in film.run.step(step).words for token in word}
        assert len({colours.colour(token) for token in tokens}) == len(tokens)


def test_past_a_dozen_colours_repeat_but_not_side_by_side():
    text = "thequickbrownfoxjumpsoverthelazydog"
    colours = palette.Palette()
    colours.learn([chips(bpe.train(text, merges=0).tokenizer().tokens(text))])
    assert set(colours.colours.values()) == set(palette.COLOURS)
    assert all(colours.colour(a) != colours.colour(b) for a, b in itertools.pairwise(text))
