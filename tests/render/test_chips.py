import itertools

import numpy as np
import pytest

import bpe
from bpe.render import chips


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def test_chips_meet_wcag_aa_contrast():
    def luminance(colour):
        return linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05

    assert min(luminance(colour) / luminance(chips.INK) for colour in chips.COLOURS) >= 4.5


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

    pairs = itertools.combinations(map(cielab, chips.COLOURS), 2)
    assert min(np.linalg.norm(a - b) for a, b in pairs) > 10  # 2.3 is just noticeable


def test_neighbours_never_share_a_colour():
    tokens = bpe.train("aaaa bb", merges=0).tokenizer().tokens("aaaabbab" * 5)
    assert all(a != b for a, b in itertools.pairwise(chips.colours(tokens)))
