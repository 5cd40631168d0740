"""Measures for the page. A text is encoded once for each tokenizer, whatever is asked of it."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.core.tokenizer import Tokenizer
from bpe.course.corpus import Source, source_of
from bpe.inputs.tables import first_few
from bpe.languages.bars import Listing
from bpe.languages.counts import count
from bpe.languages.measures import summary
from bpe.languages.standing import count_ids, premiums
from bpe.languages.texts import Texts, built_in, sample
from bpe.lessons.languages import choosing, sources
from bpe.lessons.languages.choosing import Selection
from bpe.messages import Message, Wording, sentences, tr
from bpe.ui import cache, tokenizers, work
from bpe.ui.visitor import state

_LONG = 20_000  # characters; past this, counting takes more than about a third of a second


@dataclass(frozen=True)
class Measured:
    """One tokenizer of the menu, on the chosen texts."""

    tokenizer: Tokenizer
    choice: Selection
    listing: Listing
    left: DeltaGenerator  # for the chart
    right: DeltaGenerator  # for what explains it
    more_controls: DeltaGenerator  # under that, beside the menu of languages
    foot: DeltaGenerator  # and under those


def study() -> Measured | None:
    """Draw the controls that several sections share. None if the tokenizer cannot be had."""
    messages = st.container(gap="xsmall")
    left, column = st.container(key="languages-chart").columns([3, 2], gap="medium")
    with column:
        with st.container(horizontal=True, gap="xsmall"):
            name = tokenizers.choose("gpt2")
            beside = st.container()  # its options depend on the menu of languages
        right = st.container(gap="xsmall")
        more = st.container(horizontal=True, vertical_alignment="bottom", key="languages-more")
    with messages:
        texts = sources.current()
    with more:
        choice = choosing.choose(texts, beside)
    with messages:
        choosing.say_if_udhr(choice)
        if not (tokenizer := tokenizers.get(name)):
            return None
        table, baseline = measures(name, tokenizer, choice), choice.sample.baseline
        choosing.notes([*caveats(name, tokenizer, choice, table), *choice.notes])
    listing = Listing(
        tokenizers.LABELS[name],
        table,
        baseline,
        choice.language,
        choice.by_script,
        choice.sample.texts,
    )
    return Measured(tokenizer, choice, listing, left, right, more, column)


def measures(name: str, tokenizer: Tokenizer, choice: Selection) -> pd.DataFrame:
    """The table of `bpe.languages.measure`, for a tokenizer of the menu."""
    parts = [_counts(name, tokenizer, texts, slot) for slot, texts in _parts(choice).items()]

    def make() -> pd.DataFrame:
        counts = pd.concat(parts).drop_duplicates(["language", "passage"], keep="last")
        return summary(counts, choice.sample, tokenizer)

    shared = cache.is_shared(tokenizer) and cache.is_shared(choice.sample)
    return cache.get(f"measures:{name}", (tokenizer, choice.sample), make, shared=shared)


def of_all(study: Measured) -> Listing:
    """The premium of every language of the text, which must be one of ours."""
    tokenizer, texts, listing = study.tokenizer, study.choice.given, study.listing
    counting, shared = partial(count_ids, tokenizer, texts), cache.is_shared(tokenizer)
    doing = Message("Counting the tokens of {count} translations…", count=len(texts.passages))
    counts = work.result("all", (tokenizer, texts), counting, doing, long=True, shared=shared)

    def make() -> pd.DataFrame:
        return premiums(counts, sample(texts, texts.passages, listing.baseline), tokenizer)

    table = cache.get("premiums of all", (tokenizer, texts, listing.baseline), make)
    return replace(listing, measures=table)


def caveats(
    name: str, tokenizer: Tokenizer, choice: Selection, table: pd.DataFrame
) -> list[Message]:
    """What makes one tokenizer's figures less than they seem."""
    label, said = tokenizers.LABELS[name], []
    baseline = table.set_index("language").loc[choice.sample.baseline]
    if baseline["lost_text"]:
        loss = Message(
            "{tokenizer} loses text in the baseline, {language}, so none of its premiums can be "
            "trusted.",
            tokenizer=label,
            language=choice.given.shown[choice.sample.baseline],
        )
        advice = Message("Choose the byte alphabet in the side bar, under More settings.")
        said.append(sentences(loss, advice if name == "own" else None))
    seen = passage_seen_by(name, source_of(state()))
    if seen and choice.given is built_in():
        said.append(flattered(label, seen))
    if choice.given.changed_by_nfc.passages:
        said.append(_effect_of_nfc(name, tokenizer, choice))
    return said


def flattered(tokenizer: Wording, tag: str) -> Message:
    return Message(
        "{tokenizer} has seen the {language} that it is measured on, which flatters {language}.",
        "it was trained on this same text in that language",
        tokenizer=tokenizer,
        language=built_in().shown[tag],
    )


def passage_seen_by(name: str, source: Source) -> str:
    """The tag of the built-in passage that a tokenizer was trained on, if it was."""
    if name in tokenizers.OWN:
        is_passage = source.name == "passage" and source.preset
        return source.language if is_passage else ""
    return tokenizers.SMALL.get(name, "")


def _effect_of_nfc(name: str, tokenizer: Tokenizer, choice: Selection) -> Message:
    def totals(texts: Texts, slot: str) -> "pd.Series[int]":
        counts = _counts(name, tokenizer, texts, slot)
        return counts[~counts.passage.isin(choice.sample.left_out)].groupby("language").tokens.sum()

    before, after = totals(choice.given, "given"), totals(choice.given.changed_by_nfc, "nfc")
    changes = [
        Message(
            "{language} from {before} to {after} tokens",
            "in a list of changes",
            language=language,
            before=before[tag],
            after=after[tag],
        )
        for tag, language in choice.names.items()
        if tag in after and before[tag] != after[tag]
    ]
    label = tokenizers.LABELS[name]
    if not changes:
        return Message(
            "Some of the text is not in NFC, but that changes no count of {tokenizer}.",
            tokenizer=label,
        )
    cause = Message("Some letters are stored apart from their accents, and NFC joins them.")
    if choice.nfc:
        effect = Message(
            "Under {tokenizer}, NFC makes these changes: {changes}.",
            tokenizer=label,
            changes=first_few(changes),
        )
    else:
        effect = Message(
            'Under {tokenizer}, NFC would make these changes: {changes}. See "Baseline and '
            'languages".',
            tokenizer=label,
            changes=first_few(changes),
        )
    return sentences(cause, effect)


def _parts(choice: Selection) -> dict[str, Texts]:
    """What to count, by its slot in the cache. A later part takes the place of an earlier one."""
    texts = choice.given
    if not sources.is_udhr(texts):
        changed = texts.changed_by_nfc
        return {"given": texts} | ({"nfc": changed} if choice.nfc and changed.passages else {})

    def only(tags: list[str]) -> Texts:
        return Texts({tag: texts.passages[tag] for tag in tags})

    usual = choosing.usual_languages(texts)
    others = [tag for tag in choice.sample.passages if tag not in usual]
    parts = {"given": cache.get("usual translations", texts, partial(only, usual), shared=True)}
    return parts | ({"others": only(others)} if others else {})


def _counts(name: str, tokenizer: Tokenizer, texts: Texts, slot: str) -> pd.DataFrame:
    doing = tr("Counting tokens with {tokenizer}…", tokenizer=tokenizers.LABELS[name])
    counting = partial(count, tokenizer, texts.passages)

    def here() -> pd.DataFrame:
        with st.spinner(doing):
            return counting()

    shared = cache.is_shared(tokenizer) and (texts is built_in() or cache.is_shared(texts))
    if shared and texts is built_in() and name not in tokenizers.OWN:
        # This is quicker than sending a large tokenizer to a worker.
        return cache.get("passage", tokenizer, here, shared=True)
    key, long = (tokenizer, texts.key), texts.size > _LONG
    return work.result(f"counts:{slot}:{name}", key, counting, doing, long=long, shared=shared)
