"""The experiment's results: by share, by merge, and whom each merge served."""

from typing import Any

import altair as alt
import pandas as pd

from bpe.core.readable import label
from bpe.languages.bars import NAMED_ROWS, TEXT
from bpe.languages.shown_names import Names
from bpe.lessons.languages.experiment.trials import Sweep
from bpe.messages import Message, Wording, listed, number, percent, tr
from bpe.render.charts import GREY, SERIES, Figure, spread, tooltips
from bpe.render.chips import chip
from bpe.render.nodes import Node, el
from bpe.render.tables import table

_SHARED = Message("(shared)", "merges that serve several languages")
_SERVED = Message("Served", "which language a merge served")
_EXAMPLES = 12
_COLOURS = (SERIES[1], SERIES[0], *SERIES[2:])  # the added language is orange, as when chosen


def premiums(sweep: Sweep, share: int) -> dict[Wording, Wording]:
    """The added language's premium without its text and with it, and how much of it has gone."""
    before, now = sweep.premium(0), sweep.premium(share)
    baseline = sweep.names[sweep.design.baseline]
    figures: dict[Wording, Wording] = {
        Message("Premium over {language} at 0%", language=baseline): number(before, 2),
        Message("Premium now"): number(now, 2),
    }
    if before > 1:
        removed = (before - now) / (before - 1)
        amount = Message("all", "of a premium's excess") if removed >= 1 else percent(removed)
        figures[Message("Excess over 1 removed", "of a premium")] = amount
    return figures


def by_share(sweep: Sweep, share: int) -> Figure:
    """Each language's tokens per word, as the added one goes from none of the text to all."""
    data = pd.DataFrame(
        [
            (tried, sweep.names.english[tag], lengths[-1], sweep.tokens_per_word(tried, tag))
            for tried, trial in sweep.trials.items()
            for tag, lengths in trial.lengths.items()
        ],
        columns=["share", "language", "tokens", "tokens_per_word"],
    )
    axis = Message("{language} in the training text, %", language=sweep.names[sweep.design.added])
    x = alt.X("share:Q", title=str(axis))
    now = alt.Chart(pd.DataFrame({"share": [share]})).mark_rule(color=TEXT).encode(x=x)
    chart = lines(sweep.names, _tags(sweep), data, x, "share", axis) + now
    return Figure(_effect_of(share, sweep), chart, data)


def _effect_of(share: int, sweep: Sweep) -> Message:
    added, baseline = sweep.design.added, sweep.design.baseline
    before, after = (number(sweep.tokens_per_word(at, added), 2) for at in (0, share))
    base_before, base_after = (number(sweep.tokens_per_word(at, baseline), 2) for at in (0, share))
    if not share:
        return Message(
            "With none of the training text, {language} takes {tokens} tokens a word, and "
            "{baseline_language} {baseline_tokens}",
            language=sweep.names[added],
            tokens=before,
            baseline_language=sweep.names[baseline],
            baseline_tokens=base_before,
        )
    return Message(
        "A share of {share} takes {language} from {before} to {after} tokens a word, and "
        "{baseline_language} from {baseline_before} to {baseline_after}",
        share=percent(share / 100),
        language=sweep.names[added],
        before=before,
        after=after,
        baseline_language=sweep.names[baseline],
        baseline_before=base_before,
        baseline_after=base_after,
    )


def by_merge(sweep: Sweep, share: int) -> Figure:
    """Each language's tokens per word as merges accumulate, for one mix."""
    trial = sweep.trials[share]
    data = pd.DataFrame(
        [
            (
                merges,
                sweep.names.english[tag],
                lengths[merges],
                sweep.tokens_per_word(share, tag, merges),
            )
            for merges in spread(len(trial.learned))
            for tag, lengths in trial.lengths.items()
        ],
        columns=["merges", "language", "tokens", "tokens_per_word"],
    )
    added, baseline = sweep.design.added, sweep.design.baseline
    saved = {
        tag: percent(1 - trial.lengths[tag][-1] / trial.lengths[tag][0])
        for tag in (added, baseline)
    }
    title = Message(
        "After {count, plural, one {# merge} other {# merges}} at {share}, {language} is {saved} "
        "shorter and {baseline_language} is {baseline_saved} shorter",
        "the share is that language's, of the training text",
        count=len(trial.learned),
        share=percent(share / 100),
        language=sweep.names[added],
        saved=saved[added],
        baseline_language=sweep.names[baseline],
        baseline_saved=saved[baseline],
    )
    axis = Message("Merges", "a noun")
    x = alt.X("merges:Q", title=str(axis))
    return Figure(title, lines(sweep.names, _tags(sweep), data, x, "merges", axis), data)


def served(sweep: Sweep, share: int) -> Figure:
    """A stroke for each merge, in the row of the language whose text it mostly applied to."""
    trial, names, owners = sweep.trials[share], sweep.names, _owners(sweep, share)
    shown = {tag: str(name) for tag, name in _served(sweep).items()}
    rows = list(shown.values())
    uses = {f"uses in {names.english[tag]}": own for tag, own in trial.uses.items()}
    data = pd.DataFrame(
        {
            "merge": range(1, len(trial.learned) + 1),
            "token": [label(piece) for piece in trial.learned],
            "served": [names.english[tag] if tag else "(shared)" for tag in owners],
        }
    )
    # A user's name for a language cannot be a column of a chart, so the uses go in one text.
    detail = [
        str(
            listed(
                Message(
                    "{count} in {language}",
                    "a number of uses",
                    count=own[merge],
                    language=shown[tag],
                )
                for tag, own in trial.uses.items()
            )
        )
        for merge in range(len(data))
    ]
    drawn = data.assign(served=[shown[tag] for tag in owners], uses=detail)
    chart = (
        alt.Chart(drawn)
        .mark_tick(opacity=1, thickness=1.5, size=22)
        .encode(
            x=alt.X("merge:Q", title=tr("Merges, in the order learned")).scale(nice=False),
            y=alt.Y("served:N", title=str(_SERVED))
            .scale(domain=rows)
            .axis(labelLimit=130, **NAMED_ROWS),
            color=alt.Color("served:N", legend=None).scale(
                domain=rows, range=[*_COLOURS[: len(rows) - 1], GREY]
            ),
            tooltip=tooltips(
                drawn,
                merge=Message("Merge", "a noun"),
                token=Message("Token"),
                served=_SERVED,
                uses=Message("Uses", "a noun"),
            ),
        )
    )
    title = Message(
        "With {share} of the text, {language} gets {won} of {count, plural, one {# merge} other "
        "{# merges}}, and {shared, plural, one {# is shared} other {# are shared}}",
        share=percent(share / 100),
        language=names[sweep.design.added],
        won=owners.count(sweep.design.added),
        count=len(data),
        shared=owners.count(None),
    )
    return Figure(title, chart.properties(height=80 + 30 * len(rows)), data.assign(**uses))


def first_tokens(sweep: Sweep, share: int) -> Node:
    """The first tokens that each language won."""
    names = _served(sweep)
    won: dict[str | None, list[Node]] = {tag: [] for tag in names}
    for piece, tag in zip(sweep.trials[share].learned, _owners(sweep, share), strict=True):
        won[tag].append(chip(piece))
    none = Message("none", "no tokens")
    rows = [(el("b", names[tag]), len(own), own[:_EXAMPLES] or none) for tag, own in won.items()]
    header = [_SERVED, Message("Merges", "a noun"), Message("The first tokens made")]
    return table(header, rows, Message("Tokens by language"))


def _tags(sweep: Sweep) -> list[str]:
    return [sweep.design.added, *sweep.design.others]


def _served(sweep: Sweep) -> dict[str | None, Message]:
    """The name of each of the `_owners`."""
    return {**{tag: sweep.names[tag] for tag in _tags(sweep)}, None: _SHARED}


def _owners(sweep: Sweep, share: int) -> list[str | None]:
    """For each merge, the language that it served, or None if it is shared."""
    trial = sweep.trials[share]
    return [trial.served(merge) for merge in range(len(trial.learned))]


def lines(
    names: Names, tags: list[str], data: pd.DataFrame, x: alt.X, column: str, title: Message
) -> Any:
    """A line for each language, told apart by its dashes as well as its colour."""
    legend = alt.Legend(orient="top", columns=3, symbolType="stroke", labelColor=TEXT)
    shown = {names.english[tag]: str(names[tag]) for tag in tags}
    drawn, domain = data.assign(language=data.language.map(shown)), list(shown.values())
    base = alt.Chart(drawn, height=290).encode(
        x=x,
        y=alt.Y("tokens_per_word:Q", title=tr("Tokens per unseen word"))
        .scale(zero=False)
        .axis(labelFlush=False, format=".3~r"),
        color=alt.Color("language:N", title=None, legend=legend).scale(
            domain=domain, range=_COLOURS
        ),
    )
    dashes = alt.StrokeDash("language:N", title=None, legend=legend).scale(domain=domain)
    tooltip = [
        *tooltips(drawn, language=Message("Language"), **{column: title}, tokens=Message("Tokens")),
        alt.Tooltip("tokens_per_word:Q", title=tr("Tokens per word"), format=".2f"),
    ]
    targets = base.mark_circle(size=120, opacity=0).encode(tooltip=tooltip)
    return base.mark_line(strokeWidth=2.5).encode(strokeDash=dashes) + targets
