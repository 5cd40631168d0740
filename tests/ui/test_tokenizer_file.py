import io

import pytest

import bpe
from bpe.cli import main
from bpe.formats.save import export

TRAINED = bpe.from_merges([(b"1", b"2"), (b" ", b"a")])
RANKS = export(TRAINED, "tiktoken")


def with_file(visit, files):
    return visit("/encode?tokenizer=file&sentence=12").upload("tokenizer_files", files)


@pytest.mark.parametrize(
    "address",
    [
        "/compare?tokenizers=file",
        "/bytes?tokenizer=file",
        "/vocabulary?tokenizer=file",
        "/wordpiece?section=encode&tokenizer=file",
        "/unigram?section=lattice&tokenizer=file",
        "/special-tokens?section=frames&tokenizers=file",
        "/languages?tokenizer=file&texts=typed",
        "/languages?tokenizer=file&section=experiment&remedy=extend&mix_merges=5",
    ],
)
def test_every_page_warns_of_the_assumption_and_lets_it_be_changed(visit, address):
    page = with_file(visit, RANKS).open(address)
    [warning] = page.app.main.warning
    assert "gpt2 was assumed" in warning.value
    assert "in the side bar" in warning.value
    assert {"file_split", "file_pattern"} <= page.side_bar


def test_a_pattern_takes_the_place_of_the_assumed_split(visit):
    page = with_file(visit, RANKS)
    assert page.chips[0] == "12"
    assert page.set(file_split="cl100k", file_pattern=r"\d").chips[:2] == ["1", "2"]
    assert not page.app.warning
    assert "is not valid" in page.set(file_pattern="(").messages
    assert page.control("file_pattern").value == "("


def test_what_was_said_of_one_file_is_not_applied_to_the_next(visit):
    page = with_file(visit, RANKS).set(file_pattern=r"\d")
    page.upload("tokenizer_files", {"other.tiktoken": next(iter(RANKS.values()))})
    assert "was assumed" in page.messages
    page.upload("tokenizer_files", export(TRAINED, "tokenizer.json"))
    assert not page.messages
    assert "file_split" not in page.side_bar


def test_minbpes_model_can_be_uploaded(visit):
    assert with_file(visit, {"mine.model": "minbpe v1\n\n0\n49 50\n"}).chips[0] == "12"


def test_sentencepieces_model_can_be_uploaded(visit):
    sentencepiece, model = pytest.importorskip("sentencepiece"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["12 12 21"]),
        model_writer=model,
        vocab_size=7,
        model_type="bpe",
        minloglevel=2,
    )
    reference = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    pieces = reference.encode("12", out_type=str)
    assert with_file(visit, {"mine.model": model.getvalue()}).chips[: len(pieces)] == pieces


@pytest.mark.parametrize(
    "command",
    [
        "encode 12 --tokenizer",
        "count en.txt --tokenizer",
        "languages en.txt pt.txt --tokenizer",
        "train en.txt --extend",
    ],
)
def test_every_command_names_the_flags_that_change_the_assumption(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    TRAINED.save("mine.tiktoken", format="tiktoken")
    for name in ("en.txt", "pt.txt"):
        (tmp_path / name).write_text("12 ab")
    assert main([*command.split(), "mine.tiktoken"]) == 0
    assumed = capsys.readouterr()
    assert "pass --split or --pattern" in assumed.err
    assert main([*command.split(), "mine.tiktoken", "--pattern", r"\d|\p{L}+"]) == 0
    told = capsys.readouterr()
    assert "assumed" not in told.err
    assert told.out != assumed.out
