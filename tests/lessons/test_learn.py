"""The seven steps and the recap, with GPT-2 and with its stand-in."""

import re
from html import escape

import pytest

from bpe.course import glossary, steps
from bpe.course.chapters import LEARN
from bpe.course.steps import STEPS
from tests import terms


@pytest.fixture(params=["real", "offline"])
def either_tokenizer(request):
    given = request.getfixturevalue(request.param)
    if request.param == "real":
        given("gpt2"), given("roberta")


def options(page):
    return re.findall(r'data-option="(\w+)"', page.markup)


def answer(page, *names):
    for name in names:
        steps.record(page.session.state, page.session.state.page, name)
    return page.run()


def task_answer(page):
    return re.search(r"Show the answer(.*)", page.text)[1]


def prose(page):
    return " ".join(element.value for element in (*page.app.markdown, *page.app.caption))


def test_learn_is_seven_steps_and_a_recap():
    addresses = ["", "train", "encode", "bytes", "compare", "quirks", "languages"]
    assert list(STEPS) == addresses
    assert [chapter.address for chapter in LEARN] == [*addresses, "recap"]


@pytest.mark.parametrize("address", STEPS)
def test_a_steps_idea_is_two_sentences(address):
    assert len(re.findall(r"\.(?: |$)", str(STEPS[address].idea))) == 2


@pytest.mark.parametrize("address", STEPS)
def test_one_option_is_right_and_each_is_explained_once_chosen(visit, either_tokenizer, address):
    page = visit(f"/{address}")
    assert page.markup.count("data-question=") == 1
    assert "Show the answer" in page.text
    assert not re.search("✓ Right|✗ Not", page.text)
    answer(page, *options(page))
    assert len(re.findall(r"✓ Right\. \S", page.text)) == 1
    assert len(re.findall(r"✗ Not this one\. \S", page.text)) == len(options(page)) - 1 >= 2


def test_the_first_task_loses_a_word_and_keeps_its_subwords(visit, real):
    real("gpt2")
    page = visit("/").set(text="tokenization")
    assert page.chips == [*"tokenization", "token", "ization", "<UNK>"]
    assert "12 tokens" in task_answer(page)
    assert task_answer(page).endswith("token ization.")


def test_trains_task_gives_the_lengths_that_the_merges_give(visit):
    assert "from 44 tokens to 7. The vocabulary grows from 4 tokens to 10" in visit("/train").text


def test_encodes_task_meets_no_unknown_token(visit):
    page = visit("/encode").set(sentence="bandanna")
    assert page.chips[:4] == ["band", "an", "n", "a"]
    assert task_answer(page).startswith("It becomes band an n a.")
    assert not page.messages


def test_encode_says_why_a_letter_outside_the_corpus_is_unknown(visit):
    assert "only from letters that were in the" in prose(visit("/encode").set(sentence="hello"))


def test_compares_question_quotes_what_the_wrong_tokenizer_reads(visit, real):
    real("gpt2"), real("roberta")
    page = answer(visit("/compare"), "nonsense")
    assert "GPT-2 gives 1169, and RoBERTa gives 627" in task_answer(page)
    assert "RoBERTa reads “change Samsung Beijing lot 7ost for”" in page.text


def test_the_tasks_on_spelling_and_hindi_give_what_their_pictures_show(visit, either_tokenizer):
    page = visit("/quirks").set(section="spelling")
    [ids] = re.findall(r"only this: ([\d ]+)\.", task_answer(page))
    assert re.search(r"\D+".join(ids.split()), page.text.partition("Try this")[0])

    page = visit("/languages").set(language="hi")
    counts = re.findall(r"\d+ tokens", task_answer(page))
    assert len(counts) == 2
    assert all(count in page.text.partition("Try this")[0] for count in counts)


def test_a_task_has_no_answer_on_another_corpus_and_leads_back_to_its_own(visit):
    page = visit("/train").set(preset="own").set(corpus="my own words")
    assert "Show the answer" not in page.text
    page.press("Back to the example")
    assert page.control("preset").value == "banana"
    assert "Show the answer" in page.text
    assert page.set(preset="own").control("corpus").value == "my own words"


def test_no_word_of_the_glossary_is_used_before_it_is_explained(visit, either_tokenizer):
    page, explained = visit("/"), set()
    for address in STEPS:
        answer(page, *options(page.go(f"/{address}")))
        explained |= {term for term, said in glossary.GLOSSARY.items() if is_marked(page, said)}
        story = page.story if address in ("train", "encode") else ""
        used = terms.used_in(f"{page.text} {story}")
        assert used - explained == set(), address
        assert not re.search("argmax|likelihood", page.text + prose(page))
        assert "</w>" not in page.text or "`</w>` shows the end of a word" in prose(page)


def is_marked(page, explanation):
    return f'title="{escape(str(explanation))}"' in prose(page)


@pytest.mark.parametrize("address", ["train", "encode", "bytes", "compare", "languages"])
def test_a_fold_is_empty_until_it_is_opened_and_stands_below_next(visit, offline, address):
    page = visit(f"/{address}")
    kinds = [node.type for node in page.app.main]
    assert kinds.index("page_link") < kinds.index("expander")
    assert not any(fold.children for fold in page.app.main.expander)


def test_a_link_opens_the_fold_that_it_names(visit, offline):
    page = visit("/compare?odd=number")
    assert [bool(fold.children) for fold in page.app.main.expander].count(True) == 1
    assert page.control("odd_number").value == "In 2024 it was 1234567"


def test_the_projector_keeps_only_the_question_and_a_lesson_not_even_that(visit):
    parts = "step-(task|question|mark)"
    assert re.findall(parts, visit("/bytes?projector=1&tokenizer=english").markup) == ["question"]
    assert not re.search(parts, visit("/train?projector=1&lesson=demo&stop=2").markup)


def test_a_lessons_stop_leaves_out_the_idea_that_would_answer_it(visit):
    assert "works only with numbers" in prose(visit("/"))
    assert "works only with numbers" not in prose(visit("/?lesson=demo&stop=1"))


def test_the_recap_gives_the_answers_and_leads_back_to_each_miss(visit, offline):
    page = answer(visit("/"), "spelled", "shorter")
    answer(page.go("/train"), "learns", "frozen")
    answer(page.go("/encode"), "leftmost")
    page.go("/recap")
    assert "Answered right2 of 7At the first try1 of 7" in page.text
    assert "✗ You answered: One more merge is learned" in page.text
    assert "fewer subwords" not in page.text  # chosen after the right one, only to read it
    labels = [link.proto.label for link in page.app.get("page_link")]
    assert [label.partition("Back to ")[2] for label in labels[:-1]] == [
        str(chapter.title) for chapter in LEARN[1:-1]
    ]
    assert "Next: Practice" in labels[-1]


def test_the_recaps_program_ends_with_gpt2s_ids(visit, real):
    ids = real("gpt2").encode("Our friendship is unbreakable.")
    assert f'unbreakable."))\n# {ids}' in visit("/recap").text


def test_answers_stay_out_of_links(visit, offline):
    assert "tried" not in answer(visit("/train"), "frozen").link
