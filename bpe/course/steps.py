"""The steps of Learn: what each one says, and what a student has answered."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bpe.course import exercises, keys
from bpe.course.exercises import Exercise, Option, Question
from bpe.course.keys import Key, Scope
from bpe.course.state import State
from bpe.course.values import Text
from bpe.messages import Message


class LearnStep(NamedTuple):
    idea: Message  # in two sentences, above the picture
    in_short: Message  # for the recap
    exercise: Callable[..., Exercise]
    tokenizers: tuple[str, ...] = ()  # the real ones that `exercise` takes
    relies_on: tuple[str, ...] = ()  # the task's answer is true while these keys are unchanged


_OF_TRAINING = ("preset", "corpus", "kind", *(setting.name for setting in keys.SETTINGS))

# By the address of its page.
STEPS = {
    "": LearnStep(
        Message(
            "A [[language model]] works only with numbers, so a text is cut into "
            "[[pieces|piece]], called [[tokens|token]], and each token gets a number, its [[ID]]. "
            "Whole words and single letters both make poor tokens, so models use something "
            "between them: [[subwords|subword]]."
        ),
        Message("A model needs numbers. Subwords keep a text short, and lose no word."),
        exercises.why_subwords,
        ("gpt2",),
    ),
    "train": LearnStep(
        Message(
            "A [[tokenizer]] learns from a sample of text, its [[corpus]], by a method called "
            "[[BPE]]: join the most frequent [[pair]] of [[tokens|token]], and repeat. These "
            "joins, the [[merges|merge]], are learned once, before the model is trained, and then "
            "frozen."
        ),
        Message("The merges are learned once, from the most frequent pairs, and then frozen."),
        exercises.training,
        relies_on=_OF_TRAINING,
    ),
    "encode": LearnStep(
        Message(
            "To encode a new text, the [[tokenizer]] starts from its letters, and replays the "
            "[[merges|merge]]. Nothing is counted now: the merge that was learned first, which "
            "has [[rank]] 1, goes first."
        ),
        Message("Encoding replays the merges, in the order in which they were learned."),
        exercises.encoding,
        relies_on=(*_OF_TRAINING, "tokenizer", "learned"),
    ),
    "bytes": LearnStep(
        Message(
            "A letter that the [[corpus]] did not have becomes an [[unknown token]], and is lost. "
            "But a computer stores all text as [[bytes|byte]], numbers from 0 to 255, so a "
            "[[tokenizer]] that starts from bytes can write anything."
        ),
        Message("Every text is made of bytes, so with bytes nothing is unknown."),
        exercises.spelling_in_bytes,
        ("gpt2",),
        ("tokenizer",),
    ),
    "compare": LearnStep(
        Message(
            "Each [[language model]] comes with its own [[tokenizer]], which is known by the "
            "model's name. An [[ID]] has a meaning only in its own [[vocabulary]], so a model "
            "cannot use another's IDs."
        ),
        Message("Each model needs its own tokenizer."),
        exercises.comparing,
        ("gpt2", "roberta"),
        ("tokenizers",),
    ),
    "quirks": LearnStep(
        Message(
            "A model never sees letters: it gets only the [[IDs|ID]] of [[tokens|token]]. So two "
            "texts that look almost the same to you can be very different to a model."
        ),
        Message("A model sees tokens, and not letters, which explains some of its mistakes."),
        exercises.stumbling,
        ("gpt2",),
        ("tokenizer", "text", "other"),
    ),
    "languages": LearnStep(
        Message(
            "A [[tokenizer]] has few [[merges|merge]] for a language that was rare in its "
            "[[corpus]], so the same meaning takes more [[tokens|token]]. Users pay for each "
            "token, so that language costs more."
        ),
        Message("A language that was rare in the corpus takes more tokens, and so costs more."),
        exercises.languages,
        ("gpt2",),
        ("tokenizer", "texts", "baseline", "languages", "script", "passage"),
    ),
}

_TRIED = {
    address: Key(f"tried_{address}", "the options that were tried", Text(), "", Scope.PRIVATE)
    for address in STEPS
}


def record(state: State, address: str, option: str) -> None:
    """Note that the student chose an option of a step's question."""
    if address in _TRIED and option.isidentifier():
        names = [*state.get(_TRIED[address]).split(), option]
        state.set(_TRIED[address], " ".join(dict.fromkeys(names)))


def is_answered(state: State, address: str) -> bool:
    return bool(state.get(_TRIED[address]))


def tried(state: State, address: str, question: Question) -> list[Option]:
    """The options that the student has chosen, in that order."""
    by_name = {option.name: option for option in question.options}
    return [by_name[name] for name in state.get(_TRIED[address]).split() if name in by_name]


def misses(tried: Sequence[Option]) -> list[Option]:
    """The wrong answers. What is chosen after the right one is only read, and does not count."""
    right = next((index for index, option in enumerate(tried) if option.is_right), len(tried))
    return list(tried[:right])
