"""Downloads of a run: its tokenizer at the current step, and its pictures."""

import io
import zipfile

import streamlit as st

from bpe.algorithms.merging.run import Run
from bpe.algorithms.unigram.run import UnigramRun
from bpe.core.readable import counted
from bpe.formats.save import export
from bpe.render import charts
from bpe.render.player import standalone
from bpe.render.player.film import Film
from bpe.render.slide import slide
from bpe.render.tables import csv_bytes
from bpe.ui import controls, show, work

_MANY_FRAMES, _LARGE_VOCABULARY = 10_000, 5000
_FORMATS = {
    "tokenizer.json": "tokenizer.json",
    "gpt2": "vocab.json and merges.txt",
    "tiktoken": ".tiktoken",
    "bpe-lab": "BPE Lab's own, which holds every setting",
}


def section(run: Run | UnigramRun, step: int, film: Film | None = None) -> None:
    """`film` is the run's, if it is already drawn."""
    show.heading("Take it away")
    tokenizer, pictures = st.columns([3, 2], gap="medium")
    with tokenizer, show.refusals():
        _tokenizer(run, step)
    with pictures:
        st.write("For slides, a course site or a memory stick:")
        title, raw = f"{run.algorithm} training", controls.flag("raw")

        def whole_player() -> bytes:
            return standalone.page(
                film or standalone.film_of(run), title, step=step, raw=raw
            ).encode()

        show.download("The whole player (HTML)", whole_player, "player.html")
        if run.last_step > _MANY_FRAMES:
            st.caption(
                "With this many merges, the player is a large file that takes minutes to make."
            )
        if isinstance(run, Run):
            show.download("This step (SVG)", lambda: slide(run, step).encode(), f"step-{step}.svg")
            show.download(
                "The merges (CSV)", lambda: csv_bytes(charts.merge_table(run)), "merges.csv"
            )


def _tokenizer(run: Run | UnigramRun, step: int) -> None:
    done = counted(step, "merge" if isinstance(run, Run) else "round")
    # No other format can hold a marker that is a symbol of its own.
    separate = isinstance(run, Run) and run.settings.end_of_word == "separate"
    label = f"The tokenizer after {done}, as"
    format = controls.choice("format", label, _FORMATS, "bpe-lab" if separate else "")
    # A refusal must be known before the click. Of a large tokenizer, the run's smallest stands in.
    smallest = 0 if isinstance(run, Run) else run.last_step
    tried = smallest if run.step(step).vocab_size > _LARGE_VOCABULARY else step
    files = work.remembered(
        "export", (run, tried, format), lambda: export(run.tokenizer(tried), format)
    )

    def saved() -> bytes:
        made = files if tried == step else export(run.tokenizer(step), format)
        return made[name] if len(made) == 1 else _zipped(made)

    name = next(iter(files)) if len(files) == 1 else "tokenizer"
    if len(files) == 1:
        show.download(f"Download {name}", saved, name)
    else:
        show.download("Download tokenizer.zip, to unpack", saved, "tokenizer.zip")
    unrecorded = ""
    if isinstance(run, Run) and format in ("gpt2", "tiktoken"):
        unrecorded = f', split="{run.settings.split}", alphabet="{run.settings.alphabet}"'
    loading = f'import bpe\ntok = bpe.load("{name}"{unrecorded})\nprint(tok.tokens("Some text"))'
    st.code(loading, language="python")


def _zipped(files: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()
