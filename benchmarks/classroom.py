"""A class on one server, training, stepping and changing pages, with and without a heavy user."""

import argparse
import asyncio
import itertools
import random
import re
import time
from collections.abc import Awaitable, Callable
from statistics import median, quantiles
from urllib.parse import urlencode

import psutil

from benchmarks import texts
from benchmarks.server import running_app
from benchmarks.table import HEADER, Line, compare
from benchmarks.visitor import Visitor
from bpe.course.presets import everyday_passage

_THINKING = (3, 9)  # seconds between one student's actions
_PAGES = ("encode", "bytes", "compare", "wordpiece", "vocabulary")
_SIGNATURE = re.compile(rb"student[0-9]+x")


async def student(url: str, number: int, until: float, faults: list[str]) -> list[float]:
    """One student's response times. Their corpus is signed, so that a leak would show."""
    rng, signature = random.Random(number), f"student{number}x"
    corpus = " ".join([signature, *rng.sample(everyday_passage().splitlines(), 8)])
    query = urlencode({"corpus": corpus, "sentence": signature, "merges": 100, "split": "gpt2"})
    await asyncio.sleep(rng.uniform(0, _THINKING[1]))
    visitor, times = await Visitor.at(url), []
    actions: tuple[Callable[[], Awaitable[float]], ...] = (
        lambda: visitor.open("train", query),
        lambda: visitor.rest_at(rng.randrange(1, 30)),
        lambda: visitor.type("corpus", f"{corpus} {rng.random()}"),
        lambda: visitor.rest_at(rng.randrange(1, 30)),
        lambda: visitor.open(rng.choice(_PAGES)),
    )
    for action in itertools.cycle(actions):
        if time.monotonic() > until:
            break
        times.append(await action())
        if set(_SIGNATURE.findall(visitor.received)) != {signature.encode()}:
            faults.append(f"{signature} did not see exactly their own text")
        await asyncio.sleep(rng.uniform(*_THINKING))
    faults += visitor.errors
    await visitor.socket.close()
    return times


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
    url: str, numbers: range, seconds: int, heavy: bool, faults: list[str]
) -> list[float]:
    until = time.monotonic() + seconds
    students = asyncio.gather(*(student(url, number, until, faults) for number in numbers))
    if heavy:
        await heavy_user(url, until, faults)
    return [seconds for times in await students for seconds in times]


async def measure(students: int, rounds: int, seconds: int) -> None:
    faults: list[str] = []
    times: dict[bool, list[float]] = {False: [], True: []}
    memory = []
    with running_app() as app:
        first = await Visitor.at(
            app.url
        )  # loads the real tokenizers, as a teacher's rehearsal does
        for page in ("train", *_PAGES):
            await first.open(page)
        for number in range(rounds):
            group, heavy = range(number * students, (number + 1) * students), bool(number % 2)
            times[heavy] += await lesson(app.url, group, seconds, heavy, faults)
            memory.append(psutil.Process(app.pid).memory_info().rss // texts.MB)

    alone, shared = (quantiles(times[heavy], n=20)[-1] for heavy in (False, True))
    work, against = f"{students} students beside a heavy user", "none"
    print(HEADER)
    print(compare(f"{work}, 95th percentile", against, shared, alone, "s", most=3))
    print(compare(f"{work}, median", against, median(times[True]), median(times[False]), "s"))
    responses = f"{sum(map(len, times.values())):,} responses"
    print(Line("Errors, and texts seen by another", responses, str(len(faults)), "", target="0"))
    print(f"\nServer memory after each round, in MB: {', '.join(map(str, memory))}")
    if faults:
        raise SystemExit("\n".join(set(faults)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=10, help="every other has the heavy user")
    parser.add_argument("--seconds", type=int, default=30, help="of one round")
    asyncio.run(measure(**vars(parser.parse_args())))
