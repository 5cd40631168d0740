import pickle

import numpy as np
import pytest

from bpe.errors import TokenizerError
from bpe.messages import Message, in_language, listed, number, percent, sentences
from bpe.render.nodes import el, html


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", ["12,345.7", "26%", "a, b and c", "a or b"]),
        ("pt", ["12.345,7", "26%", "a, b e c", "a ou b"]),
        ("es", ["12.345,7", "26\xa0%", "a, b y c", "a o b"]),
        ("zh", ["12,345.7", "26%", "a、b和c", "a或b"]),
    ],
)
def test_numbers_and_lists_are_written_as_the_language_writes_them(code, written):
    kept = [number(12345.67, 1), percent(0.256), listed("abc"), listed("ab", "or")]
    with in_language(code):
        assert list(map(str, kept)) == written


def test_four_digits_are_grouped_alike_in_a_sentence_and_alone():
    in_a_sentence = Message("{count, plural, one {# token} other {# tokens}}", count=5340)
    with in_language("es"):
        assert (str(in_a_sentence), str(number(5340))) == ("5.340 tokens", "5.340")


def test_a_refusal_from_another_process_is_worded_for_its_reader():
    refusal = TokenizerError(
        Message(
            "Only the first {most} of these {length} characters are shown.",
            most=2000,
            length=np.int64(30000),
        )
    )
    received = pickle.loads(pickle.dumps(refusal))
    with in_language("pt"):
        assert "2.000" in str(received) and "caracteres" in str(received)
    assert str(received) == "Only the first 2,000 of these 30,000 characters are shown."


@pytest.mark.parametrize(
    "typed", ["{name}", "'{'", "<b>x</b>", "[[pair]]", "\0name\0", "\udc80", "#"]
)
def test_a_users_text_is_never_read_as_part_of_the_pattern(typed):
    message = Message("<b>{name}</b> [[pairs|pair]]", name=typed)
    assert str(message) == f"{typed} pairs"
    assert html(el("p", message)) == html(el("p", el("b", typed), " pairs"))


def test_chinese_has_no_space_between_sentences():
    with in_language("zh"):
        assert str(sentences("一。", "二。")) == "一。二。"
