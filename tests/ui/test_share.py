"""Share gives what is on screen, and of an upload only what was read."""

import io
from urllib.parse import parse_qsl, urlsplit

import openpyxl
import pytest

from bpe.course import lesson_file, links
from bpe.inputs.files import File


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.properties.creator = "secret"
    for row in rows:
        book.active.append(row)
    hidden = book.create_sheet("Marks")
    hidden.append(["secret", 99])
    hidden.sheet_state = "hidden"
    book.save(out)
    return out.getvalue()


def shared_files(page):
    """Those of the link, which are also those of the lesson file."""
    data = page.run(sharing=True).ask("download-lesson-json")
    saved = lesson_file.read(File("", data)).only_screen
    linked = links.from_query(saved.page, dict(parse_qsl(urlsplit(page.link).query, True)))
    assert linked.values == saved.values
    return [file for value in saved.values.values() if not isinstance(value, str) for file in value]


HTML = "<p>low <!-- secret --> lower</p><script>secret</script>"
BOOK = " ".join(f"Sentence {number} is here." for number in range(20))
LANGUAGES = "/languages?tokenizer=english&section=own"
DOCUMENTS = "/playground?section=documents&tokenizers=english"
UPLOADS = [
    ("/train?preset=file", "corpus_files", {"a.xlsx": workbook([["low", 5], ["lower", 2]])}),
    ("/train?preset=file", "corpus_files", {"a.csv": "word,count,who\nlow,5,secret\nnew,2,x"}),
    ("/train?preset=file", "corpus_files", {"a.html": HTML, "b.txt": "ab 12"}),
    ("/train?preset=file", "corpus_files", {"a.jsonl": '{"text": "low", "by": "secret"}'}),
    (DOCUMENTS, "documents", {"a.html": HTML}),
    (LANGUAGES, "translations", {"a.xlsx": workbook([["en", "Elvish"], ["Hi", "Mae"]])}),
    (LANGUAGES, "translations", {"a.csv": "en,pt,Notes\nHi,Oi,secret\nBye,,\nNo,Não,"}),
    (LANGUAGES, "translations", {"a.tsv": "Hello there\tOlá aí\nGoodbye\tAdeus"}),
    (LANGUAGES, "translations", {"mine.txt": "Hi\nBye", "theirs.txt": "Oi\nTchau"}),
    (
        "/languages?section=experiment&remedy=extend&tokenizer=english&train_on=books",
        "books",
        {"en.html": f"<!-- secret --><p>{BOOK}</p>", "pt.txt": BOOK.replace("is", "está")},
    ),
]


@pytest.mark.parametrize(("address", "key", "files"), UPLOADS, ids=range(len(UPLOADS)))
def test_an_upload_is_shared_as_it_was_read_and_shows_the_same(visit, address, key, files):
    page = visit(address).upload(key, files)
    assert not page.app.error
    assert "nothing that you share holds it" not in page.run(sharing=True).messages
    shared = shared_files(page)
    assert shared and not any(b"secret" in f.data or f.data.startswith(b"PK") for f in shared)
    other = visit(page.link)
    assert not other.app.error
    assert other.text.replace(".html.txt", ".html") == page.text
    assert key != "corpus_files" or other.story == page.story


UNCLEAR = "été été".encode("cp1252")


@pytest.mark.parametrize(
    ("address", "key", "files"),
    [
        ("/train?preset=file", "corpus_files", {"a.docx": "secret"}),
        ("/train?preset=file", "corpus_files", {"a.txt": UNCLEAR}),
        (DOCUMENTS, "documents", {"a.txt": "clear", "b.txt": UNCLEAR}),
    ],
    ids=range(3),
)
def test_share_says_that_it_leaves_out_what_could_not_be_read(visit, address, key, files):
    page = visit(address).upload(key, files)
    assert shared_files(page) == []
    assert "nothing that you share holds it" in page.run(sharing=True).messages


def test_no_address_holds_a_visitors_words(visit):
    page = visit("/encode").set(preset="own", corpus="zebra zebras")
    assert "zebra" in page.link and "zebra" not in page.address
    assert "zebra" not in page.go("/vocabulary").set(tokenizer="own").address
    page = visit(LANGUAGES).set(typed="Zebraish: Hi\npt: Oi")
    assert "Zebraish" not in page.address and "Zebraish" not in page.set(section="chart").address


def test_a_copied_address_of_an_edited_preset_shows_the_preset_as_it_came(visit):
    copy = visit(visit("/train").set(corpus="my own words").address)
    assert "lacks this: the text of the corpus" in copy.messages
    assert copy.story == visit("/train").story
