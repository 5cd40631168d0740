"""Questions about training: count a pair, and pick the merge of BPE or of WordPiece."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bpe.lessons.practice import mistakes
from bpe.lessons.practice.exhibits import Exhibit, Item
from bpe.lessons.practice.material import Difficulty, SmallCorpus, with_overlap
from bpe.lessons.practice.quiz import reasons
from bpe.lessons.practice.quiz.paper import PaperStep, names, paper_steps, piece
from bpe.lessons.practice.quiz.question import Mistake, Question, by_answer, corpus_exhibit
from bpe.lessons.practice.rng import Rng
from bpe.messages import Message, listed
from bpe.textbook import Pair

_FIRST_MET = Message(
    "Of pairs that tie, take the one met first, reading the corpus from the start."
)
_ADVICE = {miscount.worth: miscount.advice for miscount in mistakes.MISCOUNTS}
_MISCOUNTS = {
    way: Mistake(name, _ADVICE[way])
    for way, name in (
        (mistakes.without_overlaps, Message("Missed overlapping pairs")),
        (mistakes.without_frequency, Message("Ignored word frequency")),
        (mistakes.once_a_word, Message("Counted a pair once a word")),
    )
}
_AS_BPE = Mistake(
    Message("Took BPE's pair for WordPiece"),
    Message("That is the most frequent pair, which BPE would take. Divide by its tokens' counts."),
)


def count_a_pair(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    step = _bpe_step(material, rng, level)
    pair = rng.pick(_overlapping(step) or step.ranked[:3])
    count = step.counts[pair]
    wrong = ((step.miscounted(way)[pair], mistake) for way, mistake in _MISCOUNTS.items())
    method = Message(
        "The pair occurs in {words}. Add the word's count for each time that it does.",
        words=listed(word for word, _, _ in step.shares(pair)),
    )
    return Question(
        Message("What is the count of the pair {pair}?", pair=" + ".join(names(pair))),
        (_corpus(step),),
        "number",
        answer=str(count),
        solution=str(count),
        working=(step.arithmetic(pair),),
        mistakes=by_answer(count, *wrong),
        reason=partial(reasons.wrong_number, count, method),
    )


def predict_the_merge(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    step = _bpe_step(material, rng, level)
    wrong_choices: dict[Pair, Mistake] = {}
    for way, mistake in _MISCOUNTS.items():
        top = mistakes.leaders(step.miscounted(way))
        if len(top) <= 2:  # with more, a guess would hit one
            wrong_choices = dict.fromkeys(top, mistake) | wrong_choices
    return _pick_a_pair(
        Message("Which pair does BPE merge next?"), step, wrong_choices, material, level
    )


def pick_wordpieces_merge(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    step = paper_steps(material.words, level.rank + 1, by_score=True)[-1]
    most_frequent = mistakes.leaders({pair: step.counts[pair] for pair in step.ranked})
    prompt = Message(
        "Which of these pairs does WordPiece merge next? The score of a + b is count(ab) / "
        "(count(a) × count(b))."
    )
    wrong_choices = dict.fromkeys(most_frequent[:2], _AS_BPE)
    question = _pick_a_pair(prompt, step, wrong_choices, material, level)
    if level.rank:
        return question
    counts = (Item((piece(token),), str(count)) for token, count in step.token_counts.items())
    return replace(
        question,
        exhibits=(
            *question.exhibits,
            Exhibit(Message("Token counts", "how often each token occurs"), tuple(counts)),
        ),
    )


def _bpe_step(material: SmallCorpus, rng: Rng, level: Difficulty) -> PaperStep:
    """A step at which a pair is left, and if possible one that overlaps itself."""
    words = with_overlap(material, rng) if level.rank == 2 else material.words
    merges_made = rng.between(1, 2) if level.rank else 0
    steps = paper_steps(words, merges_made + 1)
    overlapping = [step for step in steps if _overlapping(step)]
    return (overlapping or steps)[-1]


def _overlapping(step: PaperStep) -> list[Pair]:
    """The pairs that overlap themselves somewhere, as a + a does in "aaa"."""
    found = set()
    for word in step.words:
        for a, b, c in zip(word, word[1:], word[2:], strict=False):
            if a == b == c:
                found.add((a, b))
    return [pair for pair in step.ranked if pair in found]


def _corpus(step: PaperStep) -> Exhibit:
    words = ((tuple(map(piece, word)), count) for word, count in step.words.items())
    return corpus_exhibit(words, merged=step.number > 0)


def _pick_a_pair(
    prompt: Message,
    step: PaperStep,
    wrong_choices: Mapping[Pair, Mistake],
    material: SmallCorpus,
    level: Difficulty,
) -> Question:
    """A choice among the winner, the pairs that mistakes lead to, and the runners-up."""
    winner, *others = step.ranked
    rivals = [pair for pair in others if step.worth[pair] == step.worth[winner]]
    others.sort(key=lambda pair: pair not in wrong_choices)
    offered = [winner, *others][: level.choices]
    offered.sort(key=_raw if material.verbatim else names)  # this order gives nothing away
    key = {pair: str(index) for index, pair in enumerate(offered)}
    sums = {key[pair]: step.arithmetic(pair) for pair in offered}
    losers = [pair for pair in offered if pair != winner and pair not in rivals]
    return Question(
        prompt,
        (_corpus(step),),
        "choice",
        answer=key[winner],
        solution=" + ".join(names(winner)),
        working=(sums[key[winner]],),
        mistakes={key[pair]: wrong_choices[pair] for pair in losers if pair in wrong_choices},
        reason=partial(reasons.lesser_pair, step.by_score),
        options=tuple(tuple(map(piece, pair)) for pair in offered),
        sums=sums,
        tied=tuple(key[pair] for pair in rivals if pair in key),
        tie_rule=_FIRST_MET if rivals else None,
    )


def _raw(pair: Pair) -> tuple[str, str]:
    return piece(pair[0]).raw, piece(pair[1]).raw
