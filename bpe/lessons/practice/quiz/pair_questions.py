"""Questions about training: count a pair, and pick the merge of BPE or of WordPiece."""

from collections.abc import Mapping
from dataclasses import replace

from bpe.algorithms.bpe.train import train
from bpe.algorithms.merging.chain import IdPair
from bpe.algorithms.merging.run import Merge, Step
from bpe.algorithms.wordpiece.train import train_wordpiece
from bpe.lessons.practice import mistakes
from bpe.lessons.practice.exhibits import Exhibit, Item
from bpe.lessons.practice.material import Difficulty, SmallCorpus, with_overlap
from bpe.lessons.practice.quiz.question import Question, advice_by_answer, corpus_at
from bpe.lessons.practice.rng import Rng
from bpe.render.player.criteria import Criterion, HighestCount, HighestScore
from bpe.render.player.scene import Scenes

_FIRST_MET = "Of pairs that tie, take the one met first, reading the corpus from the start."


def count_a_pair(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    step = _bpe_step(material, rng, level)
    words, scenes = step.word_ids, Scenes(step.run)
    miscounts = [(mistake.worth(words), mistake.advice) for mistake in mistakes.MISCOUNTS]
    merge = rng.pick(_overlapping(step) or step.top[:3])
    total = scenes.sum(step.number, merge)
    return Question(
        f"What is the count of the pair {' + '.join(total.names)}?",
        (corpus_at(step.run, step.number),),
        "number",
        answer=str(merge.count),
        solution=str(merge.count),
        working=(str(total),),
        mistakes=advice_by_answer(
            merge.count, *((worth[merge.ids], why) for worth, why in miscounts)
        ),
    )


def predict_the_merge(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    step = _bpe_step(material, rng, level)
    words = step.word_ids
    wrong_choices: dict[IdPair, str] = {}
    for mistake in mistakes.MISCOUNTS:
        if (
            len(top := mistakes.leaders(mistake.worth(words))) <= 2
        ):  # more, and a guess would hit one
            wrong_choices = dict.fromkeys(top, mistake.advice) | wrong_choices
    return _pick_a_pair(
        "Which pair does BPE merge next?", step, HighestCount(), wrong_choices, level
    )


def pick_wordpieces_merge(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    run = train_wordpiece(material.words, merges=level.rank + 1)
    step = run.step(run.last_step - 1)
    most_frequent = mistakes.leaders({merge.ids: merge.count for merge in step.pairs})
    advice = "That is the most frequent pair, which BPE would take. Divide by its tokens' counts."
    prompt = (
        "Which of these pairs does WordPiece merge next? "
        "The score of a + b is count(ab) / (count(a) × count(b))."
    )
    question = _pick_a_pair(
        prompt, step, HighestScore(), dict.fromkeys(most_frequent[:2], advice), level
    )
    if level.rank:
        return question
    tokens = dict.fromkeys(id for word, _ in step.word_ids for id in word)
    counts = (Item((run.piece(id),), str(step.frequency(id))) for id in tokens)
    return replace(question, exhibits=(*question.exhibits, Exhibit("Token counts", tuple(counts))))


def _bpe_step(material: SmallCorpus, rng: Rng, level: Difficulty) -> Step:
    """A step at which a pair is left, and if possible one that overlaps itself."""
    words = with_overlap(material, rng) if level.rank == 2 else material.words
    run = train(words, merges=1 + (rng.between(1, 2) if level.rank else 0))
    steps = [run.step(number) for number in range(run.last_step)]
    overlapping = [step for step in steps if _overlapping(step)]
    return (overlapping or steps)[-1]


def _overlapping(step: Step) -> list[Merge]:
    """The pairs that overlap themselves somewhere, as a + a does in "aaa"."""
    apart = mistakes.without_overlaps(step.word_ids)
    return [merge for merge in step.pairs if apart[merge.ids] != merge.count]


def _pick_a_pair(
    prompt: str,
    step: Step,
    criterion: Criterion,
    wrong_choices: Mapping[IdPair, str],
    level: Difficulty,
) -> Question:
    """A choice among the winner, the pairs that mistakes lead to, and the runners-up."""
    scenes, (winner, *others) = Scenes(step.run), step.pairs
    offered = [winner, *sorted(others, key=lambda merge: merge.ids not in wrong_choices)][
        : level.choices
    ]
    # Alphabetical order gives nothing away.
    sums = sorted((scenes.sum(step.number, merge) for merge in offered), key=lambda s: s.names)
    key = {total.merge: str(index) for index, total in enumerate(sums)}
    arithmetic = {
        key[total.merge]: f"{total}{criterion.conclusion(step, total.merge)}" for total in sums
    }
    rivals = [merge for merge in step.tied if merge != winner]
    return Question(
        prompt,
        (corpus_at(step.run, step.number),),
        "choice",
        answer=key[winner],
        solution=" + ".join(scenes.names(winner.ids)),
        working=(arithmetic[key[winner]],),
        mistakes={
            key[m]: wrong_choices[m.ids]
            for m in key
            if m.ids in wrong_choices and m not in step.tied
        },
        options=tuple(tuple(map(step.run.piece, total.merge.ids)) for total in sums),
        sums=arithmetic,
        tied=tuple(key[merge] for merge in rivals if merge in key),
        tie_rule=_FIRST_MET if rivals else "",
    )
