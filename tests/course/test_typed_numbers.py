import pytest

from bpe.course.typed_numbers import read, written
from bpe.errors import TokenizerError
from bpe.messages import LANGUAGES, in_language
from bpe.ui.controls import typed_in

COST = "/languages?tokenizer=english&section=cost&languages=pt"


@pytest.mark.parametrize(
    ("code", "typed", "value"),
    [
        ("en", "0.075", 0.075),
        ("en", " 1,234.50 ", 1234.5),
        ("en", ".5", 0.5),
        ("pt", "0,5", 0.5),
        ("pt", "1,234", 1.234),
        ("pt", "1.234,5", 1234.5),
        ("pt", "1.000.000", 1e6),
        ("es", "1.234,5", 1234.5),
        ("es", "1234", 1234),
        ("es", "0.5", 0.5),
        ("pt", "0.075", 0.075),
        ("pt", "12.50", 12.5),
        ("en", "0,075", 0.075),
        ("zh", "２．５", 2.5),
    ],
)
def test_a_number_is_read_as_the_language_writes_it(code, typed, value):
    with in_language(code):
        assert read(typed, 1e6) == value


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        *(("en", typed) for typed in ("1.234,5", "", ".", "nan", "-1", "2000000")),
        *(("pt", typed) for typed in ("1,234.5", "1,2,3", "1 5", "1e3")),
    ],
)
def test_any_other_number_is_refused(code, typed):
    with pytest.raises(TokenizerError, match="Write a number from 0 to"), in_language(code):
        read(typed, 1e6)


@pytest.mark.parametrize(("code", "typed"), [("en", "1,250"), ("pt", "1.250")])
def test_a_lone_thousands_mark_might_be_a_decimal_mark_and_is_refused(code, typed):
    with (
        pytest.raises(TokenizerError, match=r"two ways\. Write 1250 or 1[.,]25\."),
        in_language(code),
    ):
        read(typed, 1e6)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("value", [0.0, 1e-7, 1.25, 1250.0, 1e6])
def test_what_the_field_shows_is_read_as_the_same_number(code, value):
    with in_language(code):
        assert read(written(value), 1e6) == value


def is_refused(page):
    return '"' in page.messages  # only a refusal quotes what was typed


def test_the_field_has_the_visitors_comma_and_the_link_has_a_point(visit):
    page = visit(f"{COST}&lang=pt&price=2.5")
    assert page.control("price").value == "2,5"
    assert "price=1234.5&" in page.set(price="1.234,5").address
    assert "price=0.5&" in page.set(price="0,5").address
    assert not is_refused(page)


def test_a_bad_number_stays_in_the_field_until_it_is_mended_or_a_link_sets_another(visit):
    page = visit(f"{COST}&lang=pt&price=2.5").set(price="1,2,3").run()
    assert page.control("price").value == "1,2,3" and '"1,2,3"' in page.messages
    assert "price=2.5&" in page.address
    assert not is_refused(page.set(price="3")) and "price=3.0&" in page.address
    page.set(price="x").open(f"{COST}&price=4")
    assert page.control("price").value == "4" and not is_refused(page)


def test_a_number_that_the_tab_reports_before_enter_is_read_in_the_same_way(visit):
    page = visit(f"{COST}&lang=pt")
    place = page.control("price").key.rpartition(":")[2]
    page.session.typed = typed_in({place: "1.234"})
    assert "price=1.0&" in page.run().address and '"1.234"' in page.messages
    page.session.typed = typed_in({place: "0,075"})
    assert "price=0.075&" in page.run().address
