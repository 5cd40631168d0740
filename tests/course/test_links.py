import json
import random
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import TokenizerError, limits
from bpe.course import lesson_file
from bpe.course.links import Screen, from_query, to_query
from bpe.inputs.files import File

LESSON = Screen(
    "train",
    {
        "preset": "own",
        "corpus": "é & = # <b> 😀\n" * 40,
        "step": "3",
        "tokenizer_files": (File("a.txt", b"\xff\x00"),),
    },
    frozenset({"corpus"}),
    complete=True,
)


to_file = lesson_file.of_screen


def from_file(file):
    return lesson_file.read(file).only_screen


def opened(query):
    return from_query("train", dict(parse_qsl(query, keep_blank_values=True)))


@given(st.dictionaries(st.sampled_from(["corpus", "text", "step"]), st.text(max_size=400)))
def test_a_link_restores_any_text(values):
    assert opened(to_query(Screen("train", values))[0]) == Screen("train", values, complete=True)


def test_a_link_and_a_file_both_hold_small_uploads():
    assert opened(to_query(LESSON)[0]) == LESSON
    assert from_file(File("lesson.json", to_file(LESSON))) == LESSON


def test_a_link_that_is_cut_anywhere_says_so():
    query, _ = to_query(LESSON)
    for end in range(len("v=1&b"), len(query)):
        assert "cut short" in " ".join(map(str, opened(query[:end]).problems)), query[:end]


def test_what_is_too_long_for_a_link_is_left_out_and_named():
    book = random.Random(0).randbytes(40_000).hex()
    query, without = to_query(Screen("train", {"corpus": book, "step": "3"}))
    lesson = opened(query)
    assert len(query) <= limits.LINK_LENGTH
    assert (without, lesson.values) == (["corpus"], {"step": "3"})
    assert lesson.left_out == {"corpus": len(book)}


def test_a_newer_link_or_file_asks_for_an_update():
    assert "Update BPE Lab" in str(opened("v=2&preset=low").problems[0])
    with pytest.raises(TokenizerError, match="Update BPE Lab"):
        from_file(File("new.json", b'{"format": "bpe-lab-lesson", "version": 3}'))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_file_survives_being_saved_by_windows(encoding):
    lesson = Screen("train", {"corpus": "été\nhiver"})
    resaved = to_file(lesson).decode().replace("\n", "\r\n").encode(encoding)
    assert from_file(File("lesson.json", resaved)) == lesson


def test_a_lesson_file_saved_again_in_an_unclear_encoding_is_not_guessed_at():
    resaved = to_file(Screen("train", {"corpus": "été"})).decode().encode("cp1252")
    with pytest.raises(TokenizerError, match="UTF-8"):
        from_file(File("lesson.json", resaved))


def test_a_damaged_file_or_link_gives_only_refusals():
    rng, data, (query, _) = random.Random(0), to_file(LESSON), to_query(LESSON)
    junk = [None, 1, "x", [], [1], {"a": 1}, {"a": [{"name": 1, "base64": "é"}]}, "\ud800"]
    refused = 0
    for _ in range(500):
        at = rng.randrange(len(query))
        assert isinstance(opened(query[:at] + rng.choice("%&=Aé") + query[at + 1 :]), Screen)
        odd = json.loads(data)
        odd["stops"][0][rng.choice(["page", "values", "files"])] = rng.choice(junk)
        for damaged in (json.dumps(odd).encode(), data[: rng.randrange(len(data))]):
            try:
                from_file(File("lesson.json", damaged))
            except TokenizerError:
                refused += 1
    assert refused > 800
