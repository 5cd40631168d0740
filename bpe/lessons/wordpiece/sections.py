"""The sections of the WordPiece page."""

from bpe.lessons.wordpiece import keys, panels
from bpe.ui import controls, corpus, downloads, player, runs, show, tokenizers, work


def training() -> None:
    run = runs.wordpiece_run()
    for note in run.notes:
        show.info(note)
    film = work.common("training film", run, lambda: panels.film(run))
    step = player.play(film, lambda: film)
    words = "WordPiece works on characters, and splits the corpus at spaces."
    if run.settings.pattern:
        words = "WordPiece works on characters. Your pattern splits the corpus into words."
    elif run.settings.split != "whitespace":
        words = "This corpus has few spaces, so it is split at punctuation too."
    show.prose(f"`##` marks a piece that continues a word. {words}", quiet=True)
    show.heading("Why this score?")
    show.panel("formula")
    downloads.of_merges(film, step)


def longest_match() -> None:
    with controls.beside_sections():
        example = "hugs bugs bum" if corpus.is_preset("hug") else corpus.examples().sentence
        text = controls.line(keys.TEXT, "Text", example, player.rewind)
        name = tokenizers.choose(
            "own-wordpiece", ["own-wordpiece", "bert", "mbert", "file"], player.rewind
        )
    if tokenizer := tokenizers.get(name):
        player.play_words(name, tokenizer, text)
