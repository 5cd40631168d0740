"""Questions about training: count a pair, and pick the merge of BPE or of WordPiece."""

from collections.abc import Mapping
from dataclasses import replace

from bpe.algorithms.merging.chain import Pair
from bpe.algorithms.merging.run import Merge, Step
from bpe.algorithms.merging.train import train, train_wordpiece
from bpe.lessons.practice import mistakes as slips
from bpe.lessons.practice.material import Level, Material, with_overlap
from bpe.lessons.practice.quiz.question import Exhibit, Item, Question, corpus_at, traps, words_at
from bpe.lessons.practice.rng import Dice
from bpe.render.player.scene import Scenes, Sum

_FIRST_MET = "Of pairs that tie, take the one met first, reading the corpus from the start."


def count_a_pair(material: Material, dice: Dice, level: Level) -> Question:
    step = _bpe_step(material, dice, level)
    words, scenes = words_at(step.run, step.number), Scenes(step.run)
    miscounts = [(slip.worth(words), slip.advice) for slip in slips.MISCOUNTS]
    merge = dice.pick(_overlapping(step) or step.top[:3])
    total = scenes.sum(step.number, merge)
    return Question(
        f"What is the count of the pair {' + '.join(total.names)}?",
        (corpus_at(step.run, step.number),),
        "number",
        answer=str(merge.count),
        solution=str(merge.count),
        working=(str(total),),
        mistakes=traps(merge.count, *((worth[merge.ids], why) for worth, why in miscounts)),
    )


def predict_the_merge(material: Material, dice: Dice, level: Level) -> Question:
    step = _bpe_step(material, dice, level)
    words = words_at(step.run, step.number)
    lures: dict[Pair, str] = {}
    for slip in slips.MISCOUNTS:
        if len(top := slips.leaders(slip.worth(words))) <= 2:  # more, and a guess would hit one
            lures = dict.fromkeys(top, slip.advice) | lures
    return _pick_a_pair("Which pair does BPE merge next?", step, lures, level)


def pick_wordpieces_merge(material: Material, dice: Dice, level: Level) -> Question:
    run = train_wordpiece(material.words, merges=level.rank + 1)
    step = run.step(run.last_step - 1)
    most_frequent = slips.leaders({merge.ids: merge.count for merge in step.pairs})
    advice = "That is the most frequent pair, which BPE would take. Divide by its tokens' counts."
    prompt = (
        "Which of these pairs does WordPiece merge next? "
        "The score of a + b is count(ab) / (count(a) × count(b))."
    )
    question = _pick_a_pair(prompt, step, dict.fromkeys(most_frequent[:2], advice), level)
    if level.rank:
        return question
    tokens = dict.fromkeys(id for word, _ in words_at(run, step.number) for id in word)
    counts = (Item((run.piece(id),), str(run.history.frequency(step.number, id))) for id in tokens)
    return replace(question, exhibits=(*question.exhibits, Exhibit("Token counts", tuple(counts))))


def _bpe_step(material: Material, dice: Dice, level: Level) -> Step:
    """A step at which a pair is left, and if possible one that overlaps itself."""
    words = with_overlap(material, dice) if level.rank == 2 else material.words
    run = train(words, merges=1 + (dice.between(1, 2) if level.rank else 0))
    steps = [run.step(number) for number in range(run.last_step)]
    overlapping = [step for step in steps if _overlapping(step)]
    return (overlapping or steps)[-1]


def _overlapping(step: Step) -> list[Merge]:
    """The pairs that overlap themselves somewhere, as a + a does in "aaa"."""
    apart = slips.without_overlaps(words_at(step.run, step.number))
    return [merge for merge in step.pairs if apart[merge.ids] != merge.count]


def _pick_a_pair(prompt: str, step: Step, lures: Mapping[Pair, str], level: Level) -> Question:
    """A choice among the winner, the pairs that mistakes lead to, and the runners-up."""
    scenes, (winner, *others) = Scenes(step.run), step.pairs
    offered = [winner, *sorted(others, key=lambda merge: merge.ids not in lures)][: level.choices]
    # Alphabetical order gives nothing away.
    sums = sorted((scenes.sum(step.number, merge) for merge in offered), key=lambda s: s.names)
    key = {total.merge: str(index) for index, total in enumerate(sums)}
    rivals = [merge for merge in step.tied if merge != winner]
    return Question(
        prompt,
        (corpus_at(step.run, step.number),),
        "choice",
        answer=key[winner],
        solution=" + ".join(scenes.names(winner.ids)),
        working=(_arithmetic(scenes.sum(step.number, winner)),),
        mistakes={key[m]: lures[m.ids] for m in key if m.ids in lures and m not in step.tied},
        options=tuple(tuple(map(step.run.piece, total.merge.ids)) for total in sums),
        sums={key[total.merge]: _arithmetic(total) for total in sums},
        tied=tuple(key[merge] for merge in rivals if merge in key),
        tie_rule=_FIRST_MET if rivals else "",
    )


def _arithmetic(total: Sum) -> str:
    if not total.frequencies:
        return str(total)
    (left, right), merge = total.frequencies, total.merge
    return f"{total}, so the score is {merge.count} / ({left} × {right}) = {merge.score}"
