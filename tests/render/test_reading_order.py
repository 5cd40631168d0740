import pytest

import bpe
from bpe.core.alphabet import Piece
from bpe.lessons.bytes.pictures import byte_rows
from bpe.render.aligned import aligned
from bpe.render.chips import chips

ADDRESS = "أنا أسكن في New York City"
LEFT_TO_RIGHT = [" New", " York", " City", " في", " أسكن", "أنا"]


def from_the_left(node, way="ltr"):
    """A picture's tokens as a browser places them on one line."""
    if isinstance(node, str):
        return []
    if raw := node.get("data-token"):
        return [raw]
    way = node.get("dir") or way
    children = node.children if way == "ltr" else reversed(node.children)
    return [raw for child in children for raw in from_the_left(child, way)]


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("في| New| York|.", ".| New| York|في"),
        ("في| New|-|York| كبيرة", " كبيرة| New|-|York|في"),
        ("عام| 20|24| جميل", " جميل| 20|24|عام"),
        ("عام| ٢٠|٢٤", " ٢٠|٢٤|عام"),
        ("هو| 3|.|14|.", ".| 3|.|14|هو"),
        ("من| 10| 20", " 20| 10|من"),
        ("في| Windows| 11", " Windows| 11|في"),
        ("He| said| של|ום|!", "He| said|ום| של|!"),
        ("In| عام| 20|24| too", "In| 20|24| عام| too"),
    ],
)
def test_chips_stand_where_their_letters_would(written, seen):
    pieces = [Piece(text, text.encode()) for text in written.split("|")]
    assert from_the_left(chips(pieces)) == seen.split("|")


def test_aligned_columns_keep_an_english_name_in_order_inside_arabic():
    tokens = bpe.train(ADDRESS, merges=100, split="gpt2").tokenizer().tokens(ADDRESS)
    by_raw = {token.raw: token.text for token in tokens}
    seen = from_the_left(aligned(ADDRESS, {"BPE": tokens}))
    assert [by_raw[raw] for raw in seen] == LEFT_TO_RIGHT


def test_the_columns_of_bytes_run_as_their_text_does():
    run = bpe.train(ADDRESS, merges=100, split="gpt2", alphabet="bytes")
    tokens = run.tokenizer().tokens(ADDRESS)
    by_raw = {token.raw: token.text for token in tokens}
    assert [by_raw[raw] for raw in from_the_left(byte_rows(ADDRESS, tokens))] == LEFT_TO_RIGHT
