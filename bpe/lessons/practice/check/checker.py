"""Check my merges: find the settings under which a list is right, or its first wrong step."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bpe.algorithms.settings import Progress, word_counts
from bpe.core.readable import counted, visible
from bpe.course.presets import PRESETS
from bpe.errors import TokenizerError
from bpe.inputs.corpus import Corpus
from bpe.lessons.practice.check.attempts import Attempt, attempts
from bpe.lessons.practice.check.diagnosis import Fault, likely_mistake, written
from bpe.lessons.practice.check.listing import read_merges
from bpe.lessons.practice.check.verdict import Count, Verdict, summarize

_PAIRS_SHOWN = 5
_NO_USUAL_MISTAKE = "No usual mistake explains it. Print your counts at this step, and compare."
_SPELLED_OUT = re.compile(r"(?:\S )+</w>")  # "l o w </w>", as in Sennrich's program


def check(corpus: Corpus, listing: str, progress: Progress | None = None) -> Verdict:
    """Judge a list of merges, in any form that `read_merges` takes.

    >>> check({"banana": 5, "bandana": 2}, "a + n\\nb + an").ok
    True
    >>> check({"banana": 5, "bandana": 2}, "a + n\\nan + d").headline
    'Step 2 is wrong under every setting.'
    """
    merges = read_merges(listing)
    corpus = _plain(corpus)
    tried = list(attempts(corpus, merges, progress))
    if complete := [each for each in tried if each.right == len(merges)]:
        return _right(corpus, complete, len(merges))
    furthest = max(tried, key=lambda each: (each.right, -each.absent))
    # A marker can carry a list one step further by chance, though its author never used one.
    unmarked = replace(furthest.settings, end_of_word="none")
    meant = min(furthest, *(a for a in tried if a.settings == unmarked), key=lambda a: a.absent)
    return _wrong(*(Fault(corpus, merges, a.settings, a.right) for a in (furthest, meant)))


def _plain(corpus: Corpus) -> Corpus:
    words = word_counts(corpus, "none")
    if not any(map(str.strip, words)):
        raise TokenizerError("The corpus is empty. Give the one that the merges were learned from.")
    if isinstance(corpus, Mapping) and all(map(_SPELLED_OUT.fullmatch, words)):
        return {word.removesuffix("</w>").replace(" ", ""): n for word, n in words.items()}
    return corpus


def _right(corpus: Corpus, complete: Sequence[Attempt], length: int) -> Verdict:
    fits = tuple(
        replace(each.settings, ties=rule)
        for each in complete
        for rule, agreed in each.by_rule.items()
        if agreed == length
    )
    subject = "The merge is" if length == 1 else f"All {length:,} merges are"
    if not fits:
        parted = 1 + max(agreed for each in complete for agreed in each.by_rule.values())
        note = (
            f"Every merge has the highest count, but by step {parted:,} the list has broken a tie "
            "differently from each rule known here. That is still BPE. If your course names a tie "
            "rule, check it there; picking from a set, for one, has no fixed order."
        )
        groups = summarize([each.settings for each in complete], _open(corpus, "ties"))
        return Verdict(True, f"{subject} valid, under some other tie-break.", groups, (note,))
    named = [p.label for p in PRESETS.values() if p.source == corpus and p.settings in fits]
    notes = (f"Presets that give these merges: {'; '.join(named)}.",) if named else ()
    return Verdict(True, f"{subject} right.", summarize(fits, _open(corpus)), notes, fits)


def _wrong(fault: Fault, meant: Fault) -> Verdict:
    replay, merge = fault.after(fault.right), fault.merges[fault.right]
    yours, top = replay.find(merge), replay.leading(_PAIRS_SHOWN)
    name = replay.name(yours) if yours else " + ".join(visible(written(t)) for t in merge)
    table = [Count(replay.name(pair), replay.count(pair), pair == yours) for pair in top]
    if yours not in top:
        table.append(Count(name, replay.count(yours), True))
    before = f"After {counted(fault.right, 'right merge')}, the" if fault.right else "The"
    best = f", while {table[0].pair} has {table[0].occurrences:,}" if top else ""
    aside = f"The list seems to use no marker. Without one, it fails at step {meant.right + 1:,}."
    notes = (
        f"{before} list has {name}, with a count of {replay.count(yours):,}{best}.",
        *([aside] if meant.settings != fault.settings else []),
        f"Likely mistake: {mistake}" if (mistake := likely_mistake(meant)) else _NO_USUAL_MISTAKE,
    )
    step = fault.right + 1
    groups = summarize([fault.settings], _open(fault.corpus, "ties"))
    headline = f"Step {step:,} is wrong under every setting."
    return Verdict(False, headline, groups, notes, step=step, counts=tuple(table))


def _open(corpus: Corpus, *settings: str) -> tuple[str, ...]:
    """The settings on which nothing can be said. Word counts are already split."""
    return settings if isinstance(corpus, str) else (*settings, "split")
