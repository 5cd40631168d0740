"""The task and the question of each step of Learn. Every figure in them is computed.

A step that speaks of a real tokenizer is given it, or with no network its stand-in, so each
sentence must be true of both. Text between backticks is shown as code.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bpe.algorithms.bpe.train import BPERun, train
from bpe.algorithms.wordpiece.encoder import longest_match
from bpe.core.readable import visible
from bpe.core.tokenizer import Tokenizer
from bpe.course.presets import PRESETS, everyday_passage
from bpe.languages.texts import built_in
from bpe.messages import Message, Wording, number

FIRST_SENTENCE = "Our friendship is unbreakable."


class Named(NamedTuple):
    label: Wording
    tokenizer: Tokenizer


class Task(NamedTuple):
    text: Message
    answer: Message


class Option(NamedTuple):
    name: str  # an answer is stored as this
    text: Message
    why: Message
    is_right: bool = False


class Question(NamedTuple):
    text: Message
    options: tuple[Option, ...]


class Exercise(NamedTuple):
    task: Task
    question: Question


def why_subwords(real: Named) -> Exercise:
    label, tokenizer = real
    word = "tokenization"
    task = Task(
        Message(
            "Type only the word `{word}`. Which way of cutting loses it? Which way is the longest?",
            word=word,
        ),
        Message(
            "The row “Words” loses it, because it has no token for it. “Characters” is the "
            "longest, with {count} tokens. “Subwords” keeps the word, and is shorter: {tokens}.",
            count=len(word),
            tokens=_cut(tokenizer, word),
        ),
    )
    trace = tokenizer.trace(FIRST_SENTENCE)
    options = (
        Option(
            "meaning",
            Message("Each subword has a meaning of its own."),
            Message(
                "Many have none. They are only pieces that occur often. {tokenizer} cuts “{word}” "
                "into {tokens}.",
                tokenizer=label,
                word="giraffe",
                tokens=_cut(tokenizer, "giraffe"),
            ),
        ),
        Option(
            "spelled",
            Message("A new word can be built from known pieces."),
            Message(
                "{tokenizer} has no token for “{word}”, but it can write {tokens}. A list of "
                "whole words would lose it.",
                tokenizer=label,
                word="unbreakable",
                tokens=_cut(tokenizer, "unbreakable"),
            ),
            is_right=True,
        ),
        Option(
            "shorter",
            Message("A text has fewer subwords than words."),
            Message(
                "It never has fewer. “{sentence}” is {as_words} tokens as words, and "
                "{as_subwords} as subwords.",
                sentence=FIRST_SENTENCE,
                as_words=len(trace.words),
                as_subwords=len(trace.tokens),
            ),
        ),
    )
    text = Message("Why do models use subwords, and not whole words?")
    return Exercise(task, Question(text, options))


def training() -> Exercise:
    run = _banana()
    first, last = run.step(0), run.step(run.last_step)
    task = Task(
        Message(
            "Press the blue button until the last merge. What happens to the length of the "
            "corpus? What happens to the vocabulary?"
        ),
        Message(
            "The corpus gets shorter, from {old_length} tokens to {new_length}. The vocabulary "
            "grows from {old_size} tokens to {new_size}, because each merge adds one.",
            old_length=first.token_count,
            new_length=last.token_count,
            old_size=first.vocab_size,
            new_size=last.vocab_size,
        ),
    )
    options = (
        Option(
            "learns",
            Message("One more merge is learned, for the new word."),
            Message(
                "That would make a token with a new ID. The model never saw that ID in its own "
                "training, so it could not use it."
            ),
        ),
        Option(
            "recounts",
            Message("All pairs are counted again, and the merges change."),
            Message(
                "Then old IDs would stand for other tokens, and all that the model has learned "
                "about them would be wrong."
            ),
        ),
        Option(
            "frozen",
            Message("Nothing. They stay as they are.", "what happens to the merges"),
            Message(
                "The merges are learned once, before the model, and then frozen. The new word is "
                "built from old tokens. With the merges of this example, “{word}” is {tokens}.",
                word="banda",
                tokens=_cut(run.tokenizer(), "banda"),
            ),
            is_right=True,
        ),
    )
    text = Message(
        "A finished model is given a word that it has never seen. What happens to the merges?"
    )
    return Exercise(task, Question(text, options))


def encoding() -> Exercise:
    word, tokenizer = "bandanna", _banana().tokenizer()
    task = Task(
        Message(
            "The corpus had only “{first}” and “{second}”. Guess the tokens of `{word}`, with one "
            "more n. Then type it as the text, and go through the steps.",
            first="banana",
            second="bandana",
            word=word,
        ),
        Message(
            "It becomes {tokens}. No merge was learned for this word, but the merges of the other "
            "words fit parts of it.",
            tokens=_cut(tokenizer, word),
        ),
    )
    small = train({"at": 5, "car": 3}, merges=2).tokenizer()
    longest = _listed(longest_match("cat", small.model.vocab))
    options = (
        Option(
            "earliest",
            Message("The one that was learned first.", "which merge goes first"),
            Message(
                "Encoding repeats training's merges in their order. So a word is cut in the same "
                "way every time, and in the way that the model knows."
            ),
            is_right=True,
        ),
        Option(
            "leftmost",
            Message("The one that is nearest to the start of the word.", "which merge goes first"),
            Message(
                "The place does not decide. If a + t was learned before c + a, then “{word}” "
                "becomes {tokens}, and not {other_tokens}.",
                word="cat",
                tokens=_cut(small, "cat"),
                other_tokens=longest,
            ),
        ),
        Option(
            "frequent",
            Message(
                "The one whose pair is most frequent in the new text.", "which merge goes first"
            ),
            Message(
                "Pairs are counted only in training. If they were counted here, the tokens of a "
                "word would change with the text around it."
            ),
        ),
    )
    text = Message("Two different merges fit a word. Which goes first?")
    return Exercise(task, Question(text, options))


def spelling_in_bytes(real: Named) -> Exercise:
    label, tokenizer = real
    emoji = "🧬"
    size, tokens = len(emoji.encode()), len(tokenizer.encode(emoji))
    task = Task(
        Message(
            "Type your name, in any language, and add an emoji. Can you find a character that is "
            "lost?"
        ),
        Message(
            "No. Every character is made of bytes, and every byte has a token. A rare character "
            "only takes more tokens: {tokenizer} needs {count} for {emoji}.",
            tokenizer=label,
            count=tokens,
            emoji=emoji,
        ),
    )
    options = (
        Option(
            "unknown",
            Message("It is lost, as an unknown token.", "what happens to an emoji"),
            Message(
                "That happens to a tokenizer that starts from letters. This one has a token for "
                "every byte, so nothing is unknown."
            ),
        ),
        Option(
            "added",
            Message("It is added to the vocabulary.", "what happens to an emoji"),
            Message(
                "The vocabulary is frozen. {tokenizer} has {count} tokens, whatever you type.",
                tokenizer=label,
                count=tokenizer.vocab_size,
            ),
        ),
        Option(
            "spelled",
            Message("It is written as several tokens.", "what happens to an emoji"),
            Message(
                "Its bytes are known, even if the emoji is not. {emoji} is {size} bytes, and "
                "{tokenizer} writes them as {count} tokens.",
                emoji=emoji,
                size=size,
                tokenizer=label,
                count=tokens,
            ),
            is_right=True,
        ),
    )
    text = Message(
        "A tokenizer that starts from bytes meets an emoji that is new to it. What happens?"
    )
    return Exercise(task, Question(text, options))


def comparing(writer: Named, reader: Named) -> Exercise:
    word, sentence = "the", "The cat sat on the mat."
    first, second = (_ids(each.tokenizer, word) for each in (writer, reader))
    task = Task(
        Message(
            "Type only the word `{word}`. Do {tokenizer} and {other} give it the same IDs?",
            word=word,
            tokenizer=writer.label,
            other=reader.label,
        ),
        Message(
            "No. {tokenizer} gives {ids}, and {other} gives {other_ids}. Each vocabulary numbers "
            "its tokens in its own way.",
            tokenizer=writer.label,
            ids=first,
            other=reader.label,
            other_ids=second,
        ),
    )
    known = [id for id in writer.tokenizer.encode(sentence) if id in reader.tokenizer.symbols]
    misread = reader.tokenizer.decode(known).strip()
    options = (
        Option(
            "same",
            Message("The same sentence."),
            Message(
                "For that, both would need the same IDs. But “{word}” is {ids} for one, and "
                "{other_ids} for the other.",
                word=word,
                ids=first,
                other_ids=second,
            ),
        ),
        Option(
            "nonsense",
            Message("Other tokens, which make no sense."),
            Message(
                "{tokenizer} reads “{text}”. An ID is only a place in one vocabulary.",
                tokenizer=reader.label,
                text=misread,
            ),
            is_right=True,
        ),
        Option(
            "error",
            Message("Nothing. It sees that the IDs are not its own.", "what a model reads"),
            Message(
                "A number does not show where it came from. The model reads the wrong tokens, and "
                "gives no warning."
            ),
        ),
    )
    text = Message(
        "{tokenizer} turns “{sentence}” into IDs. A model that uses the tokenizer of {other} gets "
        "these IDs. What does it read?",
        tokenizer=writer.label,
        sentence=sentence,
        other=reader.label,
    )
    return Exercise(task, Question(text, options))


def stumbling(real: Named) -> Exercise:
    label, tokenizer = real
    word = "strawberry"
    spaced = f" {word}"  # as it stands in a sentence
    tokens, ids = _cut(tokenizer, spaced), _ids(tokenizer, spaced)
    task = Task(
        Message(
            "Choose “Spelling”. In which of the two texts can a model see each letter of “{word}”?",
            word=word,
        ),
        Message(
            "In the second, where the letters stand apart. In the first, {tokenizer} writes the "
            "word as {tokens}, and a model gets only this: {ids}.",
            tokenizer=label,
            tokens=tokens,
            ids=ids,
        ),
    )
    decoded = tokenizer.decode(tokenizer.encode(spaced)).strip()
    options = (
        Option(
            "hidden",
            Message("It gets the IDs of tokens, and not letters.", "about a model"),
            Message(
                "From {tokenizer}, it gets this for the word: {ids}. Nothing in an ID shows the "
                "letters of its token.",
                tokenizer=label,
                ids=ids,
            ),
            is_right=True,
        ),
        Option(
            "unknown",
            Message("The word is unknown, so it is lost."),
            Message(
                "With bytes, no word is unknown. {tokenizer} writes this one as {tokens}.",
                tokenizer=label,
                tokens=tokens,
            ),
        ),
        Option(
            "dropped",
            Message("The tokenizer removes double letters."),
            Message(
                "It removes nothing. Its IDs turn back into “{word}”, with every letter.",
                word=decoded,
            ),
        ),
    )
    text = Message(
        "Why is it hard for a model to count how many times r occurs in “{word}”?", word=word
    )
    return Exercise(task, Question(text, options))


def languages(real: Named) -> Exercise:
    label, tokenizer = real
    in_english, in_hindi = (
        len(tokenizer.encode(built_in().passages[tag][0])) for tag in ("en", "hi")
    )
    task = Task(
        Message(
            "Under “Language”, choose Hindi. How many tokens does the same sentence take in "
            "English, and how many in Hindi?"
        ),
        Message(
            "{tokenizer} needs {in_english} tokens in English, and {in_hindi} tokens in Hindi. It "
            "has few merges for Hindi, or none, so it cuts even the letters into bytes.",
            tokenizer=label,
            in_english=in_english,
            in_hindi=in_hindi,
        ),
    )
    english, portuguese = everyday_passage("en"), everyday_passage("pt")
    characters = len(portuguese) / len(english)
    size = len(portuguese.encode()) / len(english.encode())
    tokens = _story_tokens(tokenizer, "pt") / _story_tokens(tokenizer, "en")
    options = (
        Option(
            "longer",
            Message("Portuguese uses many more letters."),
            Message(
                "The Portuguese story has only {ratio} times as many characters.",
                ratio=number(characters, 2),
            ),
        ),
        Option(
            "corpus",
            Message("The tokenizer learned mostly from English."),
            Message(
                "Merges go to what is frequent in the corpus. English words got them, so "
                "Portuguese words stay in small pieces. Another corpus would give other costs."
            ),
            is_right=True,
        ),
        Option(
            "accents",
            Message("Letters with accents take more bytes."),
            Message(
                "They do, but they are few. The Portuguese story has only {ratio} times as many "
                "bytes.",
                "after “Letters with accents take more bytes.”",
                ratio=number(size, 2),
            ),
        ),
    )
    text = Message(
        "{tokenizer} needs {ratio} times as many tokens for a story in Portuguese as for the same "
        "story in English. What is the main reason?",
        tokenizer=label,
        ratio=number(tokens, 2),
    )
    return Exercise(task, Question(text, options))


def _banana() -> BPERun:
    preset = PRESETS["banana"]
    return train(preset.corpus, merges=preset.merges)


def _story_tokens(tokenizer: Tokenizer, language: str) -> int:
    """Each sentence is encoded alone, as it is for the page's chart."""
    return sum(len(tokenizer.encode(sentence)) for sentence in built_in().passages[language])


def _cut(tokenizer: Tokenizer, text: str) -> str:
    return _listed(token.text for token in tokenizer.tokens(text))


def _listed(tokens: Iterable[str]) -> str:
    return " ".join(f"`{visible(token)}`" for token in tokens)


def _ids(tokenizer: Tokenizer, text: str) -> str:
    return _listed(map(str, tokenizer.encode(text)))
