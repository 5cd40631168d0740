import re
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import pairwise, product

import pytest
import tokenizers

import bpe
from bpe import TokenizerError
from bpe.course.presets import PRESETS
from bpe.lessons.practice.material import LEVELS, draw, pool_of
from bpe.lessons.practice.quiz import questions
from bpe.lessons.practice.quiz.paper import paper_steps, piece
from bpe.lessons.practice.quiz.question import judge
from bpe.lessons.practice.quiz.questions import TOPICS, Quiz
from bpe.lessons.practice.quiz.reasons import wrong_encoding
from bpe.lessons.practice.quiz.split_questions import cuts
from bpe.lessons.practice.quiz.worksheets import worksheets
from bpe.lessons.practice.rng import seeded

CORPORA = {name: PRESETS[name].corpus for name in ("banana", "scripts", "slp-newer", "python")} | {
    "one pair": "ab",
    "one letter": "a" * 5000,
    "unspaced": "床前明月光疑是地上霜举头望明月低头思故乡" * 40,
    "markup": {"<b>##x</w>": 10**12, "**": 1, "a\nb": 3},
}


def some(topic, levels=LEVELS, seeds=12):
    return [Quiz(seed, level, topic).question(1) for level in levels for seed in range(seeds)]


def raw(pieces):
    return tuple(piece.raw for piece in pieces)


def counts_shown(question):
    """Counted afresh, from nothing but what the student sees."""
    pairs, tokens = Counter(), Counter()
    for item in question.exhibits[0].items:
        for _ in range(int(item.after.removeprefix("×"))):
            pairs.update(pairwise(raw(item.pieces)))
            tokens.update(raw(item.pieces))
    return pairs, tokens


def test_a_seed_gives_the_same_questions_for_good():
    asked = [Quiz(7, level).question(number) for level in LEVELS for number in range(1, 17)]
    given = [(q.answer, [raw(item.pieces) for item in q.exhibits[0].items]) for q in asked]
    assert sha256(ascii(given).encode()).hexdigest()[:16] == "59a5d7b63e848d5d"


def test_seeds_differ():
    assert len({question.exhibits for question in some("count")}) == 36


def test_a_mixed_quiz_goes_round_the_same_eight_topics_for_good():
    topics = "count merge encode vocabulary bytes wordpiece unigram mask count"
    assert " ".join(Quiz(1, "easy").topic_of(number) for number in range(1, 10)) == topics


def test_a_new_topic_changes_no_question_of_a_mixed_quiz_or_a_worksheet(monkeypatch):
    before = worksheets(Quiz(7, "medium"), variants=2, length=24)
    monkeypatch.setattr(questions, "TOPICS", {"new": TOPICS["count"], **TOPICS})
    after = worksheets(Quiz(7, "medium"), variants=2, length=24)
    assert after == before
    assert [sheet.code for sheet in after] == ["8944E", "D79D9"]


def test_a_pairs_count_follows_from_the_corpus_shown():
    for question in some("count"):
        pair = re.search(r"pair (\w+) \+ (\w+)", str(question.prompt)).groups()
        assert int(question.answer) == counts_shown(question)[0][pair]


def test_the_merge_to_predict_is_the_one_most_frequent_pair():
    for question in some("merge"):
        (winner, top), (_, second) = counts_shown(question)[0].most_common(2)
        assert raw(question.options[int(question.answer)]) == winner and top > second


def test_wordpieces_merge_has_the_one_highest_score():
    for question in some("wordpiece"):
        pairs, tokens = counts_shown(question)
        scores = Counter(
            {(a, b): Fraction(n, tokens[a] * tokens[b]) for (a, b), n in pairs.items()}
        )
        (winner, top), (_, second) = scores.most_common(2)
        assert raw(question.options[int(question.answer)]) == winner and top > second


def test_an_unseen_word_splits_as_the_reference_splits_it():
    for question in some("encode"):
        word = "".join(piece.raw for (piece,) in question.options)
        merges = [raw(item.pieces) for item in question.exhibits[0].items]
        spellings = {*word, *(token for a, b in merges for token in (a, b, a + b))}
        model = tokenizers.models.BPE({t: id for id, t in enumerate(spellings)}, merges)
        assert question.answer == cuts(token.value for token in model.tokenize(word))


def test_unigrams_path_is_cheaper_than_every_other_by_the_costs_shown():
    for question in some("unigram"):
        word = "".join(piece.raw for (piece,) in question.options)
        cost = {
            item.pieces[0].raw: Fraction(str(item.after)) for item in question.exhibits[0].items
        }
        totals = {}
        for gaps in product("01", repeat=len(word) - 1):
            edges = [0, *(i + 1 for i, gap in enumerate(gaps) if gap == "1"), len(word)]
            totals["".join(gaps)] = sum(cost.get(word[a:b], 999) for a, b in pairwise(edges))
        assert totals.pop(question.answer) < min(totals.values())


def test_a_vocabulary_is_alphabet_and_merges_and_special_tokens():
    for question in some("vocabulary"):
        alphabet = 256 if "from bytes" in str(question.prompt) else len(counts_shown(question)[1])
        merges = int(re.search(r"makes (\d+)", str(question.prompt))[1])
        assert int(question.answer) == alphabet + merges + str(question.prompt).count("<")


def test_a_texts_bytes_are_those_of_utf8():
    for question in some("bytes"):
        text = "".join(item.pieces[0].raw for item in question.exhibits[0].items)
        assert int(question.answer) == len(text.encode()) > len(text)


def test_a_mask_covers_the_sentence_and_its_frame():
    for question in some("mask"):
        lengths = [len(item.pieces) + 2 for item in question.exhibits[0].items]
        real = lengths[int(re.search(r"of sentence (\d)", str(question.prompt))[1]) - 1]
        pad = str.rjust if "on the left" in str(question.prompt) else str.ljust
        assert question.answer == pad("1" * real, max(lengths), "0") != "1" * real


@pytest.mark.parametrize(
    ("quiz", "number", "answer", "advice"),
    [
        (Quiz(1, "easy"), 1, "3", "Word frequency was ignored"),  # tense, tent, enter: t + e
        (Quiz(1, "hard"), 2, "1", "Overlapping pairs were missed"),  # snug ×7 against sooo ×4
        (Quiz(1, "medium"), 3, "1011", "longest match"),  # t ra c e, though a + c comes first
        (Quiz(1, "easy"), 4, "3", "alphabet stays"),
        (Quiz(1, "easy"), 5, "5", "number of characters"),  # Grüße
        (Quiz(1, "easy"), 6, "3", "which BPE would take"),
        (Quiz(1, "easy"), 7, "011", "longest match"),  # si n g
        (Quiz(1, "easy"), 8, "01111100", "are real tokens"),
    ],
)
def test_feedback_recognizes_the_usual_mistakes(quiz, number, answer, advice):
    feedback = judge(quiz.question(number), answer)
    assert not feedback.right
    assert advice in " ".join(map(str, feedback.lines))


@pytest.mark.parametrize(
    ("quiz", "number", "answer", "reason"),
    [
        (Quiz(1, "easy"), 1, "5", "too few. The pair occurs in tense, tent and enter."),
        (Quiz(1, "medium"), 3, "0000", "The uncut word “trace” is not in the vocabulary"),
        (Quiz(1, "medium"), 3, "0111", "The piece “tr” is not in the vocabulary"),
        (Quiz(1, "medium"), 3, "1111", "joins a + c"),
        (Quiz(1, "easy"), 5, "99", "too many. Of these 5 characters, 2 will not fit"),
        (Quiz(1, "easy"), 7, "111", "Another split costs less"),
        (Quiz(1, "easy"), 8, "11111111", "You marked 8 positions"),
        (Quiz(1, "easy"), 8, "11101111", "padding goes on the right"),
    ],
)
def test_an_unusual_wrong_answer_is_told_what_is_wrong_with_it(quiz, number, answer, reason):
    assert reason in str(judge(quiz.question(number), answer).reasons[0])


def test_a_token_that_the_merges_never_build_in_this_word_is_named():
    replay = [(("b", "c"), ["a", "bc"]), (("a", "b"), ["a", "bc"]), (("ab", "c"), ["a", "bc"])]
    assert "“abc” is in the vocabulary, but it is not built" in str(
        wrong_encoding("abc", replay, "00")
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_every_wrong_answer_gets_a_reason(topic):
    for question in some(topic, seeds=3):
        answers = map("".join, product("01", repeat=len(question.answer)))
        if question.form in ("number", "choice"):
            answers = question.sums or map(str, range(300))
        for answer in answers:
            feedback = judge(question, answer)
            assert feedback.right == (answer == question.answer)
            assert feedback.right or str(feedback.reasons[0]).endswith(".")


@pytest.mark.parametrize("typed", ["7 Bytes", "7B", "= 7", "4 + 3 = 7", "7.0", "７", "7 байт."])
def test_a_number_may_be_written_as_people_write_it(typed):
    assert judge(Quiz(1, "easy").question(1), typed).right


@pytest.mark.parametrize("by_score", [False, True])
def test_training_on_paper_makes_the_trainers_merges(by_score):
    for seed in range(20):
        words = draw(None, seeded(seed), 5).words | {"aaaé##": 2}
        run = (bpe.train_wordpiece if by_score else bpe.train)(words, merges=40)
        steps = paper_steps(words, 40, by_score=by_score)
        assert [raw(map(piece, step.winner)) for step in steps] == run.learned()


def test_a_wrong_pair_gets_its_own_sum_and_the_winners():
    question = Quiz(1, "hard").question(2)
    feedback = judge(question, "1")
    assert feedback.solved and str(feedback.lines[-1]) == "n ug: snug ×7 = 7"
    assert list(map(str, question.working)) == ["o o: sooo ×4 (twice) = 8"]


def test_a_tied_pair_is_right_and_the_rule_is_given():
    question = Quiz(1, "easy", "merge", {"xyz": 2}).question(1)
    assert question.solution == "x + y" and "met first" in str(question.tie_rule)
    feedback = judge(question, "1")
    assert feedback.right and str(question.tie_rule) in str(feedback.lines[0])


@pytest.mark.parametrize("typed", ["seven", "7.5", "-7", "4 + 3", "9" * 5000])
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(TokenizerError, match="not a whole number"):
        judge(Quiz(1, "easy").question(1), typed)


@pytest.mark.parametrize("name", CORPORA)
def test_every_topic_can_be_asked_of_any_corpus(name):
    pool = pool_of(CORPORA[name])
    mistakes = 0
    for level, number in product(LEVELS, range(1, len(TOPICS) + 1)):
        question = Quiz(3, level, pool=pool).question(number)
        assert judge(question, question.answer).right
        assert not any(judge(question, wrong).right for wrong in question.mistakes)
        assert question.tie_rule or not question.tied
        assert question.form == "number" or question.can_be_clicked(question.answer)
        mistakes += len(question.mistakes)
    assert mistakes > 0


def test_a_corpus_with_no_pair_is_refused():
    with pytest.raises(TokenizerError, match="has a pair"):
        pool_of("a b c")
