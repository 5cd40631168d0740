"""A class on one server: training, stepping and changing pages, typing, and beside a heavy user.

Each student is a real connection, without a browser, and has a corpus of their own. They take the
app's languages in turn, and all arrive within 9 seconds. Every 3 to 9 seconds, a student edits
their corpus, jumps to a step or changes page. Typing adds a visit to the playground, with 30 keys
at four a second. A wait lasts until the whole page, or the step's frames, have been sent.

Memory is the server's highest, without the workers. No student asks the language model, so it is
not loaded. All rounds run on one server, so memory includes what earlier rounds left behind. The
published rows are one round each, and for 100 students the median of three such runs.

With `--cap MB`, the server is told that it has so much memory. The workers then count too, and the
cap takes the place of the 1.5 GB below. It is measured, and not enforced. The published rows are
`--students 30 --cap 1024`.

Targets: 95% of waits take under 1 s, memory stays under 1.5 GB, there is no error, and no one
receives another's text or language.
"""

import argparse
import asyncio
import itertools
import random
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from statistics import median, quantiles
from urllib.parse import urlencode

import psutil

from benchmarks import texts
from benchmarks.server import App, running_app
from benchmarks.table import amount, verdict
from benchmarks.visitor import Visitor
from bpe.course.presets import everyday_passage
from bpe.messages import LANGUAGES, in_language, translation

_THINKING = (3, 9)  # seconds between one student's actions
_PAGES = ("encode", "bytes", "compare", "wordpiece", "vocabulary")
_SIGNATURE = re.compile(rb"student[0-9]+x")
_KEYS, _KEY_EVERY = 30, 0.25  # a student types so many keys, so many seconds apart


@dataclass
class Record:
    """What some rounds have measured."""

    pages: list[float] = field(default_factory=list)  # seconds that a page or a step took
    keys: list[float] = field(default_factory=list)  # and the tokens of a key
    faults: list[str] = field(default_factory=list)
    memory: int = 0  # the server's highest, in bytes
    with_workers: int = 0


async def student(url: str, number: int, until: float, typing: bool, record: Record) -> None:
    """Their corpus is signed, so that a leak would show."""
    rng, signature = random.Random(number), f"student{number}x"
    corpus = " ".join([signature, *rng.sample(everyday_passage().splitlines(), 8)])
    code = list(LANGUAGES)[number % len(LANGUAGES)]
    keys = {"corpus": corpus, "sentence": signature, "merges": 100, "split": "gpt2", "lang": code}
    query = urlencode(keys)
    await asyncio.sleep(rng.uniform(0, _THINKING[1]))
    visitor = await Visitor.at(url)

    async def in_the_playground() -> float:
        """Like the browser, it skips the keys that are pressed while it waits for an answer."""
        record.pages.append(await visitor.open("playground"))
        start = time.monotonic()
        while (typed := int((time.monotonic() - start) / _KEY_EVERY)) < _KEYS:
            record.keys.append(await visitor.press_key(corpus[: 100 + typed]))
            await asyncio.sleep(start + (typed + 1) * _KEY_EVERY - time.monotonic())
        return await visitor.type("text", corpus[: 100 + typed])

    actions: list[Callable[[], Awaitable[float]]] = [
        lambda: visitor.open("train", query),
        lambda: visitor.rest_at(rng.randrange(1, 30)),
        lambda: visitor.type("corpus", f"{corpus} {rng.random()}"),
        lambda: visitor.rest_at(rng.randrange(1, 30)),
        lambda: visitor.open(rng.choice(_PAGES)),
    ]
    for action in itertools.cycle([*actions, in_the_playground] if typing else actions):
        if time.monotonic() > until:
            break
        record.pages.append(await action())
        seen, own = set(_SIGNATURE.findall(visitor.received)), {signature.encode()}
        if seen - own or (visitor.page == "train" and not seen):
            record.faults.append(f"{signature} did not see exactly their own text")
        if visitor.page == "train" and _languages_in(visitor.film["window"]) != {code}:
            record.faults.append(f"{signature}'s player did not speak only their language")
        await asyncio.sleep(rng.uniform(*_THINKING))
    record.faults += visitor.errors
    await visitor.socket.close()


def _languages_in(frames: str) -> set[str]:
    return {code for code, sentence in _in_every_frame().items() if sentence in frames}


@cache
def _in_every_frame() -> dict[str, str]:
    """A sentence that every frame of training has, in each language."""
    sentences = {}
    for code in LANGUAGES:
        with in_language(code):
            sentences[code] = translation("Which pair will be merged next? Click it.")
    return sentences


async def heavy_user(url: str, until: float, faults: list[str]) -> None:
    """Pastes 10 MB and trains 10,000 merges, again and again."""
    book, visitor = texts.read("gcide", 10 * texts.MB), await Visitor.at(url)
    await visitor.open("train", "preset=own&corpus=ab&merges=10000&alphabet=bytes&split=gpt2")
    while time.monotonic() < until:
        await visitor.type("corpus", f"{book} {time.monotonic()}")
        if '"last":10000,' not in visitor.film.get("window", ""):
            faults.append("The heavy user's training did not finish")
    faults += visitor.errors
    await visitor.socket.close()


async def lesson(
    app: App, numbers: range, seconds: int, record: Record, *, typing: bool, heavy: bool
) -> None:
    until = time.monotonic() + seconds
    everyone = [student(app.url, number, until, typing, record) for number in numbers]
    going_on = asyncio.gather(
        *everyone, *([heavy_user(app.url, until, record.faults)] if heavy else [])
    )
    while not going_on.done():
        note_memory(psutil.Process(app.pid), record)
        await asyncio.wait([going_on], timeout=0.2)
    await going_on


def note_memory(server: psutil.Process, record: Record) -> None:
    with suppress(psutil.NoSuchProcess):
        own, *workers = [each.memory_info().rss for each in (server, *server.children())]
        record.memory = max(record.memory, own)
        record.with_workers = max(record.with_workers, own + sum(workers))


def report(students: int, mix: str, record: Record, cap: int | None) -> str:
    memory = record.with_workers if cap else record.memory
    pages = median(record.pages), quantiles(record.pages, n=20)[-1]
    cells = [str(students), mix, *(amount(seconds, "s") for seconds in pages)]
    cells.append(amount(quantiles(record.keys, n=20)[-1], "s") if record.keys else "")
    cells.append(amount(memory / texts.MB, "MB"))
    cells.append(verdict(pages[1] < 1 and memory < (cap or 1500) * texts.MB))
    return f"| {' | '.join(cells)} |"


async def measure(
    students: int, rounds: int, seconds: int, mixes: list[str], cap: int | None
) -> None:
    _in_every_frame()  # reading the catalogs later would count as a student's wait
    records = {mix: Record() for mix in mixes}
    with running_app(MEM_LIMIT=str(cap * texts.MB) if cap else "") as app:
        app.wait_until_idle()
        for number, mix in enumerate(mixes * rounds):
            group = range(number * students, (number + 1) * students)
            kind = {"typing": mix == "typing", "heavy": mix == "heavy"}
            await lesson(app, group, seconds, records[mix], **kind)

    print("| Students | Mix | Median | 95th percentile | Of a key | Memory | Target |")
    print("|---" * 7 + "|")
    for mix, record in records.items():
        print(report(students, mix, record, cap))
    if faults := {fault for record in records.values() for fault in record.faults}:
        raise SystemExit("\n".join(faults))
    print("\nThere were no errors, and no one saw another's text or language.")


if __name__ == "__main__":
    every_mix = ["usual", "typing", "heavy"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=1, help="of each mix, with new students")
    parser.add_argument("--seconds", type=int, default=60, help="of one round")
    parser.add_argument("--mixes", nargs="+", choices=every_mix, default=every_mix)
    parser.add_argument("--cap", type=int, metavar="MB", help="of the server's memory")
    asyncio.run(measure(**vars(parser.parse_args())))
