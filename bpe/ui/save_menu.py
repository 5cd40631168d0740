"""What gives a picture its Save menu. script/save_menu.js is the other end.

A figure is an element with the attributes that `marks` returns. The browser adds the menu, and
traces the element as it is drawn. Only a chart and a table of data come from the server.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count

import regex

from bpe.messages import Wording, in_english, tr
from bpe.render.chart_svg import chart_svg
from bpe.render.charts import Figure
from bpe.ui import jobs, routes, worker
from bpe.ui.visitor import drawing

Csv = Callable[[], bytes]
Marks = dict[str, str]

_CHART_WIDTH = 900
_WORDS_IN_A_NAME = 8


def note_tokenizer(description: Wording) -> None:
    """The page has taken up a tokenizer. Its figures name it from here on."""
    drawing().tokenizers.append(description)


def marks(
    name: str,
    title: Wording = "",
    *,
    made_with: Iterable[Wording] | None = None,
    csv: Csv | None = None,
    chart: Figure | None = None,
) -> Marks:
    """The attributes of a figure whose files are called `name`.

    It needs no `title` if it shows its own. Unless it was `made_with` others, it names every
    tokenizer that the page has taken up so far.
    """
    name = _unused(name)
    tokenizers = list(
        dict.fromkeys(map(str, drawing().tokenizers if made_with is None else made_with))
    )
    credits = [_credit(tokenizers)] if tokenizers else []
    if chart and "text" in chart.data:  # a study names what it measured
        credits += [tr("Text: {name}", name=text) for text in chart.data["text"][:1]]
    found = {"data-figure": name, "data-title": str(title), "data-made-with": " · ".join(credits)}
    if csv:
        found["data-csv"] = _offer(f"{name}.csv", csv)
    if chart:
        draw = partial(worker.without_progress, partial(chart_svg, chart, _CHART_WIDTH))
        found["data-chart"] = _offer(f"{name}.svg", partial(jobs.call, draw))
    return found


def titled(
    title: Wording, made_with: Iterable[Wording] | None = None, csv: Csv | None = None
) -> Marks:
    """`marks` for a figure whose files are named after its English title."""
    words = regex.findall("[a-z0-9]+", in_english(title).lower().replace("'", ""))
    return marks(
        "-".join(words[:_WORDS_IN_A_NAME]) or "figure", title, made_with=made_with, csv=csv
    )


def _unused(name: str) -> str:
    """The menu finds its figure by name, after the page has been drawn anew."""
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if drawing().once(f"figure {each}"))


def _credit(tokenizers: list[str]) -> str:
    """
    >>> _credit(["GPT-2"]), _credit(["GPT-2", "BERT"])
    ('Tokenizer: GPT-2', 'Tokenizers: GPT-2; BERT')
    """
    return tr(
        "{count, plural, one {Tokenizer: {names}} other {Tokenizers: {names}}}",
        count=len(tokenizers),
        names="; ".join(tokenizers),
    )


def _offer(file_name: str, make: Callable[[], str | bytes]) -> str:
    key = f"download-{file_name.replace('.', '-')}"
    routes.offer(key, lambda _: make(), file_name)
    return key
