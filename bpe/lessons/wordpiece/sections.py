"""The sections of the WordPiece page."""

from bpe.lessons.wordpiece import keys, panels
from bpe.messages import Message, sentences
from bpe.ui import (
    cache,
    controls,
    corpus,
    downloads,
    player,
    runs,
    settings,
    show,
    tokenizers,
)


def training() -> None:
    chosen = corpus.choose()
    run = runs.of_wordpiece(chosen, settings.choose("wordpiece", chosen))
    for note in run.notes:
        show.info(note)
    shared = cache.is_shared(run)
    film = cache.get("training film", run, lambda: panels.film(run), shared=shared, worded=True)
    place = player.play(
        film,
        lambda: film,
        title=Message("WordPiece training"),
        subject=chosen.key,
        settings=run.settings,
        shared=shared,
    )
    words = Message("WordPiece works on characters, and splits the [[corpus]] at spaces.")
    if run.settings.pattern:
        words = Message(
            "WordPiece works on characters. Your [[pattern]] splits the [[corpus]] into words."
        )
    elif run.settings.split != "whitespace":
        words = Message("This [[corpus]] has few spaces, so it is split at punctuation too.")
    show.prose(
        sentences(Message("`##` marks a [[piece]] that continues a word."), words), quiet=True
    )
    show.heading(Message("Why this score?"))
    show.prose(
        Message(
            "The likelihood of a [[corpus]] is how probable it is, if each [[token]] is drawn by "
            "its share. The log likelihood is the logarithm of that."
        )
    )
    show.panel("formula")
    show.heading(Message("Take it away"))
    downloads.of_merges(film, place, chosen.size)


def longest_match() -> None:
    with controls.beside_sections():
        example = "hugs bugs bum" if corpus.is_preset("hug") else corpus.examples().sentence
        text = controls.line(keys.TEXT, Message("Text"), example)
        name = tokenizers.choose("own-wordpiece", ["own-wordpiece", "bert", "mbert", "file"])
    if tokenizer := tokenizers.get(name):
        player.play_words(name, tokenizer, text, is_example=corpus.is_built_in_example(text))
