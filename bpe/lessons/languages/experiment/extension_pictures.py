"""What new tokens buy, and what they cost."""

import altair as alt
import pandas as pd

from bpe.languages.bars import TEXT
from bpe.lessons.languages.experiment.extension import Extension
from bpe.lessons.languages.experiment.pictures import lines
from bpe.messages import Message, Wording, number, tr
from bpe.render.charts import Figure, spread


def figures(done: Extension, step: int, *, aligned: bool) -> dict[Wording, Wording]:
    """Each new token needs one new row of embeddings."""
    shown: dict[Wording, Wording] = {Message("New embedding rows"): number(step)}
    if aligned and done.added != done.baseline:
        label = Message("Premium over {language}", language=done.names[done.baseline])
        shown[label] = f"{number(done.premium(0), 2)} → {number(done.premium(step), 2)}"
    shown[Message("Old IDs kept")] = number(done.run.vocab_size(0))
    return shown


def by_new_tokens(done: Extension, step: int, tokenizer: Wording) -> Figure:
    """Each language's tokens per word, as the old vocabulary gains new tokens."""
    data = pd.DataFrame(
        [
            (added, done.names.english[tag], lengths[added], done.tokens_per_word(tag, added))
            for added in sorted({*spread(done.run.last_step), step})
            for tag, lengths in done.lengths.items()
        ],
        columns=["new_tokens", "language", "tokens", "tokens_per_word"],
    )
    x = alt.X("new_tokens:Q", title=tr("New tokens")).scale(nice=False).axis(tickMinStep=1)
    now = alt.Chart(pd.DataFrame({"new_tokens": [step]})).mark_rule(color=TEXT).encode(x=x)
    chart = (
        lines(done.names, list(done.lengths), data, x, "new_tokens", Message("New tokens")) + now
    )
    return Figure(_finding(done, step, tokenizer), chart, data)


def _finding(done: Extension, step: int, tokenizer: Wording) -> Message:
    added, baseline = done.names[done.added], done.names[done.baseline]
    before, after = (number(done.tokens_per_word(done.added, at), 2) for at in (0, step))
    base_before, base_after = (
        number(done.tokens_per_word(done.baseline, at), 2) for at in (0, step)
    )
    if done.added == done.baseline:
        return Message(
            "With {count, plural, one {# new token} other {# new tokens}}, {tokenizer} goes from "
            "{before} to {after} tokens a word in {language}",
            count=step,
            tokenizer=tokenizer,
            before=before,
            after=after,
            language=added,
        )
    if not step:
        return Message(
            "As it is, {tokenizer} spends {tokens} tokens on a word of {language}, and "
            "{baseline_tokens} on one of {baseline_language}",
            tokenizer=tokenizer,
            tokens=before,
            language=added,
            baseline_tokens=base_before,
            baseline_language=baseline,
        )
    if str(base_before) == str(base_after):
        return Message(
            "With {count, plural, one {# new token} other {# new tokens}}, {tokenizer} goes from "
            "{before} to {after} tokens a word in {language}, and stays at {baseline_after} in "
            "{baseline_language}",
            count=step,
            tokenizer=tokenizer,
            before=before,
            after=after,
            language=added,
            baseline_after=base_after,
            baseline_language=baseline,
        )
    return Message(
        "With {count, plural, one {# new token} other {# new tokens}}, {tokenizer} goes from "
        "{before} to {after} tokens a word in {language}, and from {baseline_before} to "
        "{baseline_after} in {baseline_language}",
        count=step,
        tokenizer=tokenizer,
        before=before,
        after=after,
        language=added,
        baseline_before=base_before,
        baseline_after=base_after,
        baseline_language=baseline,
    )
