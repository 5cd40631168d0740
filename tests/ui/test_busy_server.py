"""Work on a page keeps Python's lock. To give it up at every word is to wait at every word."""

import sys
import threading

import pytest

from bpe.inputs.headings import folded
from bpe.languages.counts import tally
from bpe.languages.names import script_of
from bpe.languages.texts import built_in
from bpe.render.lookup import _script

TEXT = " ".join(passages[0] for passages in built_in().passages.values()) * 10 + "😀"


def keeps_the_lock(work):
    """Whether the work can end with no turn for another thread, when none may take one by force."""
    turns, has_ended = [], threading.Event()

    def take_turns():
        while not has_ended.wait(0.0001):
            turns.append(1)

    def is_undisturbed():
        before = len(turns)
        work()
        return len(turns) == before

    other, usual = threading.Thread(target=take_turns), sys.getswitchinterval()
    sys.setswitchinterval(5)
    other.start()
    try:
        # Reading a table for the first time gives the lock up, and so may a garbage collection.
        return any(is_undisturbed() for _ in range(4))
    finally:
        sys.setswitchinterval(usual)
        has_ended.set()
        other.join()


@pytest.mark.parametrize("name", ["gpt2", "bert", "t5"])
def test_counting_a_passage_keeps_the_lock(real, name):
    tokenizer = real(name)
    assert keeps_the_lock(lambda: tally(tokenizer, TEXT))


def test_naming_the_scripts_of_a_vocabulary_keeps_the_lock(real):
    pieces = [real("gpt2").piece(id) for id in real("gpt2").ids]
    assert keeps_the_lock(lambda: [_script(piece) for piece in pieces])


def test_naming_the_script_of_a_text_keeps_the_lock():
    text = "".join(map(chr, range(0x4E00, 0x9FFF)))
    assert keeps_the_lock(lambda: script_of(text))


def test_folding_the_names_of_a_menu_keeps_the_lock():
    assert keeps_the_lock(lambda: [folded("Èdè Yorùbá") for _ in range(10_000)])
