import csv
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from bpe import TokenizerError
from bpe.cli import main
from bpe.inputs.files import File
from bpe.lessons.practice.homework import collecting, tables
from bpe.lessons.practice.homework.assignment import new_assignment
from bpe.lessons.practice.homework.marking import mark_class
from bpe.lessons.practice.homework.teachers_file import teachers_file
from tests.archives import zipped
from tests.lessons.practice.homework import cases
from tests.lessons.practice.homework.cases import handed_in

WEEK = new_assignment("Week 1", "easy", ["count", "merge", "mask"], 3, key=cases.KEY)
ANA = handed_in(WEEK, "Ana Silva")
LATER = "2026-10-06T08:00:00Z"


def marked(files):
    return mark_class(WEEK, collecting.from_uploads(File(*each) for each in files.items()))


def edited(**fields):
    return json.dumps(json.loads(ANA) | fields).encode()


def test_a_course_sites_zip_is_marked_as_it_comes():
    site = {
        "Ana Silva_1_file/": b"",
        "Ana Silva_1_file/homework (1).json": ANA,
        "__MACOSX/Ana Silva_1_file/._homework (1).json": b"\0\5\26\7",
        ".DS_Store": b"\0\0\0\1Bud1",
        "Bo_2_file/answers.txt": b"\xef\xbb\xbf" + handed_in(WEEK, "Bo").replace(b"\n", b"\r\n"),
        "Cy_3_file/work.zip": zipped({"w/cy": handed_in(WEEK, "Cy").decode().encode("utf-16")}),
        "Di_4_file/scan.pdf": b"%PDF-1.7" + bytes(300_000),
        "Ed_5_file/essay.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    }
    rows = marked({"site.zip": zipped(site)})
    assert [(row.student, row.score, row.status) for row in rows] == [
        *((name, 3, "marked") for name in ("Ana Silva", "Bo", "Cy")),
        *[("", 0, "foreign")] * 2,
    ]
    assert rows[2].name == "site.zip/Cy_3_file/work.zip/w/cy"


@pytest.mark.parametrize(
    ("data", "status", "note"),
    [
        (b"", "damaged", "empty"),
        (ANA[:-20], "damaged", "cut short"),
        (edited(student=" "), "damaged", '"student"'),
        (edited(answers=[None, "", ""]), "damaged", '"answers"'),
        (edited(answers=["1"]), "damaged", "one answer for each question"),
        (zipped({"a.json": ANA})[:-30], "damaged", "zip was cut short"),
        (zipped({"a.json": ANA}, zipfile.ZIP_BZIP2), "damaged", "unusual way"),
        (zipped({"1": zipped({"2": zipped({"3": zipped({"4": ANA})})})}), "damaged", "inside 3"),
        (handed_in(replace(WEEK, title="Week 2"), "Ana"), "foreign", 'assignment: "Week 2"'),
        (edited(version=2), "foreign", "Update BPE Lab"),
        (WEEK.text().encode(), "foreign", "holds no answers"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "foreign", "not a homework file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_row_that_says_so_and_stops_nothing(data, status, note):
    rows = {row.status: row for row in marked({"bad": data, "good": handed_in(WEEK, "Bo")})}
    assert note in str(rows[status].note) and rows["marked"].score == 3


def test_no_score_in_a_file_is_trusted_and_a_copy_under_another_name_earns_little():
    forged, copied = marked(
        {"a": edited(answers=["x", "9", "1"], score=3), "b": edited(student="Bo")}
    )
    assert forged.score == 0 and all(mark.reasons for mark in forged.marks)
    assert copied.score < 3


def test_a_file_is_marked_without_the_fields_that_marking_does_not_need():
    assert marked({"a": edited(title=None, saved=None, version=1.0)})[0].score == 3


def test_a_corrected_name_keeps_its_questions_and_the_teacher_is_told():
    [row] = marked({"a": edited(student="Ana Sylva", began_as="Ana Silva")})
    assert (row.student, row.score) == ("Ana Sylva", 3) and '"Ana Silva"' in str(row.note)


def test_of_files_that_answer_equally_many_the_one_saved_last_counts():
    later = handed_in(WEEK, " ana  silva", ["999", "9", "1"], saved=LATER)
    rows = marked({"a": ANA, "b": later, "c": later})
    assert [(row.name, row.status, str(row.note or "")) for row in rows] == [
        ("b", "marked", ""),
        ("c", "duplicate", "The same answers are in b."),
        ("a", "duplicate", "It would score 3, but b was saved later, and counts."),
    ]
    assert tables.marks(WEEK, rows).score.count() == 1
    assert str(tables.summary(WEEK, rows)).endswith("0.0 out of 3. Not counted: 2 duplicate files.")


@pytest.mark.parametrize("answers", [["", "", ""], [" ", "", ""], ["999", "9", ""]])
@pytest.mark.parametrize("saved", [LATER, json.loads(ANA)["saved"]])
@pytest.mark.parametrize("name", ["a", "z"])
def test_a_file_with_fewer_answers_never_displaces_one_with_more(name, saved, answers):
    rows = marked({"m": ANA, name: edited(answers=answers, saved=saved)})
    assert [(row.name, row.status, str(row.note or "")) for row in rows] == [
        ("m", "marked", ""),
        (name, "duplicate", "It would score 0, but m answers more questions, and counts."),
    ]


def test_a_blank_file_under_the_right_name_does_not_displace_one_whose_name_was_corrected():
    blank = handed_in(WEEK, "Ana Sylva", ["", "", ""], LATER)
    rows = marked({"a": blank, "b": edited(student="Ana Sylva", began_as="Ana Silva")})
    assert [(row.status, row.score) for row in rows] == [("marked", 3), ("duplicate", 0)]


def test_a_corrected_name_does_not_displace_the_student_whose_name_was_typed():
    rows = marked({"a": ANA, "b": edited(student="Bo", began_as="Ana Silva", saved=LATER)})
    assert [row.status for row in rows] == ["marked", "marked"]


def test_the_class_is_summed_up_by_question_and_by_mistake():
    files = {"ana": ANA}
    for name in ("Bo", "Cy"):
        count, merge, mask = WEEK.questions(name)
        inside_out = "".join(str(1 - int(bit)) for bit in mask.answer)
        answers = [count.answer if name == "Bo" else "999", merge.answer, inside_out]
        files[name] = handed_in(WEEK, name, answers)
    rows = marked(files)
    assert tables.missed(WEEK, rows).students.tolist() == [1, 0, 2]
    assert tables.mistakes(rows).to_numpy().tolist() == [["Swapped 0 and 1", 2]]


def test_too_much_is_refused_before_any_marking(monkeypatch):
    monkeypatch.setattr(collecting, "MOST_FILES", 3)
    assert "holds 4 files" in str(marked({"a.zip": zipped(dict.fromkeys("abcd", ANA))})[0].note)
    with pytest.raises(TokenizerError, match="over 3 files"):
        marked(dict.fromkeys("abcd", ANA))
    monkeypatch.setattr(collecting, "_MOST_UNPACKED", 300_000)
    with pytest.raises(TokenizerError, match="unpack to over"):
        marked({"a.zip": zipped(dict.fromkeys("ab", bytes(10**6)))})


@pytest.fixture
def mark(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class" / "late").mkdir(parents=True)
    (tmp_path / "class" / "week.json").write_bytes(teachers_file(WEEK, cases.KEY))
    (tmp_path / "copy.json").write_text(WEEK.text())
    (tmp_path / "class" / "ana.json").write_bytes(ANA)
    formula = handed_in(WEEK, "=1+1\x1b", ["=2+2", "", ""])
    (tmp_path / "class" / "late" / "more.zip").write_bytes(zipped({"f.json": formula}))
    return lambda *arguments: (main(["mark", *map(str, arguments)]), *capsys.readouterr())


def test_the_command_prints_a_row_for_each_file_in_which_names_stay_text(mark):
    status, out, err = mark("class/week.json", "class", "--csv")
    assert list(csv.reader(io.StringIO(out.lstrip("\ufeff")))) == [
        ["student", "score", "q1", "q2", "q3", "status", "file", "note"],
        ["'=1+1", "0", "0", "0", "0", "marked", "class/late/more.zip/f.json", ""],
        ["Ana Silva", "3", "1", "1", "1", "marked", "class/ana.json", ""],
    ]
    assert status == 0 and "Marked 2 students, with a mean score of 1.5 out of 3." in err


@pytest.mark.parametrize("handed", ["class", "class/*"])
def test_a_second_run_takes_no_table_of_its_own_for_a_students_file(mark, handed):
    printed = mark("class/week.json", handed, "--csv")[1]
    mark("class/week.json", handed, "--answers", "--out", "class/answers.csv")
    for _ in range(2):
        status, out, err = mark("class/week.json", handed, "--out", "class/marks.csv")
        assert (status, out) == (0, "") and "Not counted" not in err
        assert Path("class/marks.csv").read_bytes().decode() == printed


def test_the_marks_file_keeps_the_accents_of_a_name(mark):
    mark(cases.TEACHERS_FILE, cases.CASES / "version-2.submission.json", "--out", "marks.csv")
    assert "João Araújo,5," in Path("marks.csv").read_text("utf-8-sig")


def test_the_command_tells_what_was_missed_and_why(mark):
    files = cases.ASSIGNMENT_FILE, cases.SUBMISSION_FILE
    assert "Padded on the wrong side" in mark(*files)[1]
    assert "The padding goes on the right here." in mark(*files, "--answers")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("class/ana.json class", "a student's answers"),
        ("copy.json class --answers", "has no key"),
        ("class/week.json class --out class/week.json", "would replace"),
        ("class/week.json class --out class/ana.json", "would replace"),
        ("class/week.json class --out class/late/more.zip", "would replace"),
        ("class/week.json clas", 'no file or folder "clas"'),
        ("class/week.json class/week.json", "no file to mark"),
    ],
)
def test_the_command_refuses_what_it_cannot_start_on(mark, line, message):
    status, out, err = mark(*line.split())
    assert (status, out) == (2, "") and message in err
