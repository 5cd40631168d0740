"""The sections of the Train page."""

from functools import partial

from bpe.algorithms.bpe.train import BPERun
from bpe.course.corpus import LoadedCorpus
from bpe.course.keys import SENTENCE
from bpe.lessons.train import chart, panels
from bpe.messages import Message
from bpe.render.data import csv_bytes
from bpe.render.player.training import TrainingFilm
from bpe.ui import cache, controls, corpus, downloads, listing, player, save_menu, show
from bpe.ui.player import Place
from bpe.ui.visitor import on_screen


def stepping(run: BPERun, chosen: LoadedCorpus) -> tuple[TrainingFilm, Place]:
    """The player, and the field of its test sentence. Returns its film, and where it stands."""
    example = corpus.examples().sentence
    sentence = on_screen(SENTENCE, example)
    for note in run.notes:
        show.info(note)
    shared = cache.is_shared(run) and sentence == example
    make = partial(panels.film, run, sentence)
    film = cache.get("training film", (run, sentence), make, shared=shared, worded=True)
    place = player.play(
        film,
        lambda: film,
        title=Message("BPE training"),
        subject=chosen.key,
        settings=run.settings,
        shared=shared,
    )
    controls.line(SENTENCE, Message("Test sentence"), example)
    show.prose(
        Message(
            "The [[vocabulary]] starts as the [[alphabet]], the smallest [[tokens|token]]. If "
            "[[pairs|pair]] have the same count, that is a [[tie]], and a fixed rule chooses one."
        ),
        quiet=True,
    )
    return film, place


def take_away(film: TrainingFilm, place: Place, chosen: LoadedCorpus) -> None:
    settings = film.run.settings
    if settings.split == "whitespace" and settings.end_of_word == "none":
        show.prose(
            Message(
                "This [[tokenizer]] forgets the spaces, as the hand examples do, so decoding "
                "joins the words. To keep them, see *More settings* in the side bar."
            ),
            quiet=True,
        )
    downloads.of_merges(film, place, chosen.size)


def corpus_length(film: TrainingFilm) -> None:
    show.prose(
        Message(
            "Each [[merge]] adds one [[token]] to the [[vocabulary]], and makes the [[corpus]] "
            "shorter."
        )
    )
    marks = save_menu.marks("corpus-length", csv=lambda: csv_bytes(chart.lengths(film.run)))
    show.panel("length", marks)


def whole_algorithm() -> None:
    show.prose(Message("In the formula, argmax means “the [[pair]] whose count is the highest”."))
    show.panel("formula")
    show.prose(
        Message(
            "`textbook.py` is [[BPE]] on [[bytes|byte]] from start to end, and it runs as it is. "
            "The player uses a faster trainer, which recounts only what a [[merge]] touches. The "
            "tests hold the two to the same merges."
        )
    )
    listing.textbook()
