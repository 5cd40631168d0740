"""Questions about sizes: of a vocabulary, of a text in bytes, and of a padded row."""

from functools import partial

from bpe.algorithms.bpe.train import train
from bpe.course.toy import EOS, PAD, SOS, simple_words, word_token
from bpe.lessons.practice.exhibits import Exhibit, Item, plain
from bpe.lessons.practice.material import Difficulty, SmallCorpus
from bpe.lessons.practice.quiz import reasons
from bpe.lessons.practice.quiz.question import Mistake, Question, by_answer, corpus_exhibit
from bpe.lessons.practice.quiz.sums import sum_of
from bpe.lessons.practice.rng import Rng
from bpe.messages import Message, listed, sentences

_SPECIAL = ("<PAD>", "<UNK>", "<SOS>", "<EOS>")
_VOCABULARY_METHODS = (  # by level
    Message("Count each different character once, and add one for each merge."),
    Message(
        "Count each different character once, and add one for each merge and each special token."
    ),
    Message("Count all 256 bytes once, and add one for each merge and each special token."),
)
_FOREIGN = (  # by level: two bytes a letter at most, then three, then four
    ("café", "niño", "über", "maçã", "été", "crème", "señor", "Grüße"),
    ("東京", "мир", "€5", "한국", "γάτα", "你好", "20€", "ねこ"),
    ("é😀", "猫🐱", "да👍", "🧬×2", "€🎉", "ñ🌍"),
)
_SPARE_WORDS = (  # two bytes a letter at most, and enough for the longest worksheet
    *("avó", "irmã", "coração", "açúcar", "mañana", "árbol", "jamón", "pingüino"),
    *("élève", "forêt", "garçon", "Noël", "Käse", "schön", "Straße", "Tür"),
    *("città", "perché", "żółw", "łódź", "çiçek", "göz", "blåbær", "kůň"),
)
_SUBJECTS = ("cats", "birds", "the dogs", "my friends", "the old robots")
_PREDICATES = ("sleep", "sing", "eat fish", "read books", "run very fast", "sit on the mat")

_NO_SPECIAL = Mistake(
    Message("Left out the special tokens"), Message("The special tokens are in the vocabulary too.")
)
_NO_ALPHABET = Mistake(
    Message("Left out the alphabet"),
    Message("The alphabet stays in the vocabulary, beside the merged tokens."),
)
_USED_BYTES = Mistake(
    Message("Left out unused bytes"),
    Message("The byte alphabet has all 256 bytes, whether or not the corpus uses them."),
)
_REPEATS = Mistake(
    Message("Counted repeated characters"),
    Message("The alphabet has each character once, however often it occurs."),
)
_REMOVED = Mistake(
    Message("Removed merged tokens"), Message("A merge adds a token, and never takes one away.")
)
_NO_MERGES = Mistake(Message("Left out the merges"), Message("Each merge adds one token."))

_CHARACTERS = Mistake(
    Message("Counted characters as bytes"),
    Message("That is the number of characters. Only ASCII takes one byte each."),
)
_NO_SPACES = Mistake(Message("Skipped the spaces"), Message("A space is a byte too."))
_TWO_BYTES = Mistake(
    Message("Stopped at two bytes"), Message("Beyond U+07FF, a character takes more than 2 bytes.")
)
_UTF16 = Mistake(
    Message("Used UTF-16"),
    Message("That is its size in UTF-16. In UTF-8, an ASCII letter takes one byte."),
)

_SWAPPED = Mistake(
    Message("Swapped 0 and 1"), Message("That is inside out: 1 is a real token, 0 padding.")
)
_MASKED_ENDS = Mistake(
    Message("Masked <SOS> and <EOS>"),
    Message("<SOS> and <EOS> are real tokens. Only <PAD> is masked out."),
)


def size_a_vocabulary(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    special = _SPECIAL[: rng.between(2, 4)] if level.rank else ()
    in_bytes = level.rank == 2
    run = train(
        material.words,
        merges=rng.between(3, 6),
        alphabet="bytes" if in_bytes else "chars",
        special_tokens=special,
    )
    end, alphabet, merges = run.step(run.last_step), run.alphabet_size, run.last_step
    size, text = end.vocab_size, "".join(material.words)
    in_use = len({token for word, _ in end.words for token in word})
    terms = [
        Message("{count} in the alphabet", "tokens, as a term of a sum", count=alphabet),
        Message("{count, plural, one {# merge} other {# merges}}", count=merges),
    ]
    if special:
        added = size - alphabet - merges
        terms.append(
            Message("{count, plural, one {# special token} other {# special tokens}}", count=added)
        )
    words = ((tuple(map(run.piece, ids)), count) for ids, count in run.step(0).word_ids)
    miscounted_alphabet = len(set(text.encode())) if in_bytes else len(text)
    return Question(
        _vocabulary_prompt(merges, special, in_bytes=in_bytes),
        (corpus_exhibit(words),),
        "number",
        answer=str(size),
        solution=str(size),
        working=(sum_of(terms, size),),
        mistakes=by_answer(
            size,
            (size - len(special), _NO_SPECIAL),
            (size - alphabet, _NO_ALPHABET),
            (size - alphabet + miscounted_alphabet, _USED_BYTES if in_bytes else _REPEATS),
            (in_use + len(special), _REMOVED),
            (size - merges, _NO_MERGES),
        ),
        reason=partial(reasons.wrong_number, size, _VOCABULARY_METHODS[level.rank]),
    )


def _vocabulary_prompt(merges: int, special: tuple[str, ...], *, in_bytes: bool) -> Message:
    if in_bytes:
        given = Message(
            "BPE starts from bytes, makes {merges, plural, one {# merge} other {# merges}}, and "
            "adds {special_tokens}.",
            merges=merges,
            special_tokens=listed(special),
        )
    elif special:
        given = Message(
            "BPE starts from the characters of this corpus, makes {merges, plural, one {# merge} "
            "other {# merges}}, and adds {special_tokens}.",
            merges=merges,
            special_tokens=listed(special),
        )
    else:
        given = Message(
            "BPE starts from the characters of this corpus and makes {merges, plural, one {# "
            "merge} other {# merges}}.",
            merges=merges,
        )
    return sentences(
        given, Message("How many tokens are in its vocabulary?", "those of a BPE tokenizer")
    )


def count_the_bytes(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    words = rng.some(material.words, 2 if level.rank else 1)
    if material.generated or "".join(words).isascii():
        words = [*words[:-1], rng.pick(_FOREIGN[level.rank])]
    if material.spare:
        words[0] = rng.pick(_SPARE_WORDS)
    text = " ".join(words)
    sizes = [len(character.encode()) for character in text]
    size = sum(sizes)
    characters = (Item(plain(c), f"U+{ord(c):04X}") for c in text)
    method = Message(
        "Of these {characters} characters, {longer, plural, one {# will} other {# will}} not fit "
        "in one byte. Find each one's size from its U+ number, and add them all up.",
        characters=len(text),
        longer=len(text) - sizes.count(1),
    )
    return Question(
        Message(
            "Before any merge, a byte-level tokenizer has one token for each byte. UTF-8 takes 1 "
            "byte up to U+007F, 2 up to U+07FF, 3 up to U+FFFF, and 4 beyond. How many bytes is "
            "this text?"
        ),
        (Exhibit(Message("The text, character by character"), tuple(characters)),),
        "number",
        answer=str(size),
        solution=str(size),
        working=(f"{' + '.join(map(str, sizes))} = {size}",),
        mistakes=by_answer(
            size,
            (len(text), _CHARACTERS),
            (size - text.count(" "), _NO_SPACES),
            (sum(min(n, 2) for n in sizes), _TWO_BYTES),
            (len(text.encode("utf-16-le")), _UTF16),
        ),
        reason=partial(reasons.wrong_number, size, method),
    )


def fill_in_the_mask(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    batch = [_sentence(material, rng) for _ in range(3 if level.rank else 2)]
    distinct = dict.fromkeys(word for words in batch for word in words)
    ids = {word: id for id, word in enumerate(distinct, EOS.id + 1)}
    split = [tuple(word_token(word, ids) for word in words) for words in batch]
    shortest, longest = min(split, key=len), max(split, key=len)
    index = split.index(shortest)
    left = level.rank == 2
    real = (SOS, *shortest, EOS)
    padding = (PAD,) * (len(longest) - len(shortest))
    row = padding + real if left else real + padding
    mask = "".join(str(int(token != PAD)) for token in row)
    numbered = (Item(words, before=f"{n}.") for n, words in enumerate(split, 1))
    if left:
        framing = Message(
            "Each sentence is framed by <SOS> and <EOS>, and padded on the left to the length of "
            "the longest."
        )
        side = Message("The padding goes on the left here.")
    else:
        framing = Message(
            "Each sentence is framed by <SOS> and <EOS>, and padded on the right to the length of "
            "the longest."
        )
        side = Message("The padding goes on the right here.")
    task = Message(
        "Fill in the attention mask of sentence {number}, with 1 where attention may look, and 0 "
        "elsewhere.",
        number=index + 1,
    )
    working = Message(
        "{real, plural, one {# real token} other {# real tokens}}, and {padding} of padding",
        real=len(real),
        padding=len(padding),
    )
    wrong = (
        (mask.translate(str.maketrans("01", "10")), _SWAPPED),
        ("".join(str(int(token.kind == "text")) for token in row), _MASKED_ENDS),
        (mask[::-1], Mistake(Message("Padded on the wrong side"), side)),
    )
    return Question(
        sentences(framing, task),
        (Exhibit(Message("The batch, with a token for each word"), tuple(numbered)),),
        "mask",
        answer=mask,
        solution=" ".join(mask),
        working=(working,),
        mistakes=by_answer(mask, *wrong) if padding else {},
        reason=partial(reasons.wrong_mask, len(shortest), left),
        # Only the easiest level shows the padded row.
        options=tuple(() if level.rank else (token,) for token in row),
    )


def _sentence(material: SmallCorpus, rng: Rng) -> list[str]:
    if material.generated:
        return f"{rng.pick(_SUBJECTS)} {rng.pick(_PREDICATES)}".split()
    words = [rng.pick(list(material.words)) for _ in range(rng.between(1, 4))]
    return words if material.verbatim else simple_words(" ".join(words))
