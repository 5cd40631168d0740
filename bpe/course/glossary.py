"""The course's words, each explained once. A page marks a word where it first uses it."""

import re
from collections.abc import Callable
from html import escape

from bpe.messages import TERM, Message, OwnWords

GLOSSARY = {
    "language model": Message(
        "A program that has learned to continue a text. A chatbot is built on one."
    ),
    "GPT-2": Message(
        "A language model that OpenAI published in 2019. Its tokenizer is BPE on bytes."
    ),
    "GPT-1": Message(
        "The language model before GPT-2, from 2018. Its tokenizer is BPE on characters."
    ),
    "distilgpt2": Message("A smaller copy of the language model GPT-2, with the same tokenizer."),
    "RoBERTa": Message("A language model that Facebook published in 2019."),
    "attention": Message(
        "The part of a model that compares every token of a text with every other."
    ),
    "special token": Message(
        "A token that stands for no text, such as the mark for the end of a document."
    ),
    "unknown token": Message(
        "What a tokenizer gives for text that it cannot spell. That text is lost."
    ),
    "token": Message(
        "One piece of a text, as a model reads it: a word, part of a word, or a single sign."
    ),
    "tokenizer": Message("The program that cuts a text into tokens, and gives each its number."),
    "subword": Message(
        "A token that is shorter than a word and longer than a letter, such as “ing”."
    ),
    "piece": Message("Another word for a token."),
    "raw form": Message(
        "A token as its vocabulary file spells it, such as Ġthe for a space and “the”."
    ),
    "marker": Message("A sign that is added to a word to show where it ends, such as </w>."),
    "corpus": Message("The text that a tokenizer learns from."),
    "vocabulary": Message("The list of all the tokens that a tokenizer knows."),
    "alphabet": Message(
        "The smallest tokens, with which training starts: characters, or the 256 bytes."
    ),
    "pair": Message("Two tokens that stand side by side in a word."),
    "merge": Message("A rule that joins one pair of tokens into a new, longer token."),
    "tie": Message(
        "Two or more pairs with the same highest count. A rule has to choose between them."
    ),
    "rank": Message(
        "The place of a merge in the order in which it was learned. The lowest goes first."
    ),
    "ID": Message("A token's number in the vocabulary. A model sees only these numbers."),
    "BPE": Message(
        "Byte-pair encoding: it learns tokens by joining the most frequent pair, many times."
    ),
    "byte": Message(
        "A number from 0 to 255. A computer stores each character as one to four bytes."
    ),
    "hex": Message(
        "A way to write a byte as two of the digits 0 to 9 and A to F, so 20 is thirty-two."
    ),
    "UTF-8": Message(
        "The usual way to write characters as bytes. An English letter takes one byte."
    ),
    "code point": Message("The number that Unicode gives to a character, such as U+00E9 for é."),
    "script": Message("A system of writing, such as Latin, Arabic or Devanagari."),
    "embedding": Message("The row of numbers that a model keeps for each token of its vocabulary."),
    "glitch token": Message(
        "A token that is in the vocabulary, but that the model hardly met in training."
    ),
    "cosine": Message(
        "How nearly two rows of numbers point the same way: 1 is the same, 0 is unrelated."
    ),
    "context window": Message("The most tokens that a model can read at once."),
    "batch": Message("Several texts that a model reads together, as the rows of one table."),
    "padding": Message("Tokens added to a short text, so that every row of a batch is as long."),
    "mask": Message("A row of ones and zeros that tells a model which tokens to ignore."),
    "loss": Message(
        "How surprised a model is by a text. Training a model makes this number smaller."
    ),
    "frame": Message(
        "The tokens that a model expects before, between and after its sentences or messages."
    ),
    "segment": Message(
        "A number that tells a model whether a token is in its first sentence or second."
    ),
    "encoder": Message("The half of a translation model that reads the source sentence."),
    "decoder": Message(
        "The half of a translation model that writes the translation, token by token."
    ),
    "longest match": Message(
        "Take the longest token that fits the start of a word, then do so again."
    ),
    "greedy": Message("Taking what is best now, with no thought for what it spoils later."),
    "prune": Message("To remove the least useful tokens from a vocabulary."),
    "log probability": Message(
        "A probability's logarithm. It is negative, and nearer to 0 is likelier."
    ),
    "lattice": Message("A picture of every way to cut a word into the tokens of a vocabulary."),
    "premium": Message("How many times as many tokens a language needs as the baseline does."),
    "baseline": Message("The language that the others are compared with."),
    "held-out": Message("Kept out of training, so that it is a fair test."),
    "pattern": Message(
        "A regular expression. Each of its matches is a word, and no merge crosses words."
    ),
}

# A name is the same in every language, and often comes as a value: "{tokenizer} cuts it so."
_NAMES = {name: f"[[{name}]]" for name in ("GPT-1", "GPT-2", "distilgpt2", "RoBERTa")}


def explained(markdown: Message, is_new: Callable[[str], bool]) -> str:
    """Our own prose, with an explanation attached to each marked term that `is_new`.

    >>> prose = Message("[[Pairs|pair]] of [[tokens|token]]")
    >>> print(explained(prose, lambda term: term == "pair"))  # doctest: +ELLIPSIS
    <dfn tabindex="0" title="Two tokens that stand...">Pairs</dfn> of tokens
    """

    def mark(match: re.Match[str]) -> str:
        written, term = match[1], match[2] or match[1]
        if not is_new(term):
            return written
        return f'<dfn tabindex="0" title="{escape(str(GLOSSARY[term]))}">{written}</dfn>'

    done = ""
    for part in markdown.parts():
        text, is_in_code = str(part), done.count("`") % 2
        if isinstance(part, OwnWords):
            text = TERM.sub(mark, text)
        elif text in _NAMES and not is_in_code:
            text = TERM.sub(mark, _NAMES[text])
        done += text
    return done
