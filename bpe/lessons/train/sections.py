"""The sections of the Train page."""

from bpe.course.keys import SENTENCE
from bpe.lessons.train import chart, listing, panels
from bpe.render.player.training import TrainingFilm
from bpe.ui import controls, corpus, player, runs, show, work
from bpe.ui.visitor import state


def stepping() -> tuple[TrainingFilm, int]:
    """The player. Returns its film, and its step."""
    run, sentence = runs.bpe_run(), state().get(SENTENCE, corpus.examples().sentence)
    for note in run.notes:
        show.info(note)
    film = work.common("training film", (run, sentence), lambda: panels.film(run, sentence))
    return film, player.play(film, lambda: film)


def own_sentence(film: TrainingFilm) -> None:
    settings = film.run.settings
    controls.line(SENTENCE, "Test sentence", corpus.examples().sentence)
    if settings.split == "whitespace" and settings.end_of_word == "none":
        show.prose(
            "This split forgets the spaces, as the hand examples do, so decoding joins the words. "
            "To keep them, see *More settings* in the side bar.",
            quiet=True,
        )


def corpus_length(film: TrainingFilm) -> None:
    show.heading("What each merge buys")
    show.prose("Each merge adds one token to the vocabulary, and makes the corpus shorter.")
    show.panel("length")
    show.csv_download(lambda: chart.lengths(film.run), "corpus-length")


def whole_algorithm() -> None:
    show.heading("The whole algorithm")
    show.panel("formula")
    show.prose(
        "`textbook.py` is BPE on bytes from start to end, and it runs as it is. The player uses a "
        "faster trainer, which recounts only what a merge touches. The tests hold the two to the "
        "same merges."
    )
    show.written(listing.markup())
    show.download("Download textbook.py", listing.source().encode(), "textbook.py")
