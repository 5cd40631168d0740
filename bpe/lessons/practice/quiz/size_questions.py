"""Questions about sizes: of a vocabulary, of a text in bytes, and of a padded row."""

from bpe.algorithms.bpe.train import train
from bpe.core.readable import counted
from bpe.course.toy import batch, numbered
from bpe.lessons.practice.exhibits import Exhibit, Item, plain
from bpe.lessons.practice.material import Difficulty, SmallCorpus
from bpe.lessons.practice.quiz.question import Question, advice_by_answer, corpus_at
from bpe.lessons.practice.rng import Rng

_SPECIAL = ("<PAD>", "<UNK>", "<SOS>", "<EOS>")
_FOREIGN = (  # by level: two bytes a letter at most, then three, then four
    ("café", "niño", "über", "maçã", "été", "crème", "señor", "Grüße"),
    ("東京", "мир", "€5", "한국", "γάτα", "你好", "20€", "ねこ"),
    ("é😀", "猫🐱", "да👍", "🧬×2", "€🎉", "ñ🌍"),
)
_UTF8 = "UTF-8 takes 1 byte up to U+007F, 2 up to U+07FF, 3 up to U+FFFF, and 4 beyond."
_SUBJECTS = ("cats", "birds", "the dogs", "my friends", "the old robots")
_DEEDS = ("sleep", "sing", "eat fish", "read books", "run very fast", "sit on the mat")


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
    start = "bytes" if in_bytes else "the characters of this corpus"
    making = f" and makes {counted(merges, 'merge')}"
    if special:
        making = f", makes {counted(merges, 'merge')}, and adds {', '.join(special)}"
    terms = f"{alphabet} in the alphabet + {counted(merges, 'merge')}"
    terms += f" + {counted(size - alphabet - merges, 'special token')}" if special else ""
    return Question(
        f"BPE starts from {start}{making}. How many tokens are in its vocabulary?",
        (corpus_at(run, 0),),
        "number",
        answer=str(size),
        solution=str(size),
        working=(f"{terms} = {size}",),
        mistakes=advice_by_answer(
            size,
            (size - len(special), "The special tokens are in the vocabulary too."),
            (size - alphabet, "The alphabet stays in the vocabulary, beside the merged tokens."),
            (
                size - alphabet + (len(set(text.encode())) if in_bytes else len(text)),
                "The byte alphabet has all 256 bytes, whether or not the corpus uses them."
                if in_bytes
                else "The alphabet has each character once, however often it occurs.",
            ),
            (in_use + len(special), "A merge adds a token, and never takes one away."),
            (size - merges, "Each merge adds one token."),
        ),
    )


def count_the_bytes(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    words = rng.some(material.words, 2 if level.rank else 1)
    if material.generated or "".join(words).isascii():
        words = [*words[:-1], rng.pick(_FOREIGN[level.rank])]
    text = " ".join(words)
    sizes = [len(character.encode()) for character in text]
    size, units = sum(sizes), len(text.encode("utf-16-le")) // 2
    characters = (Item(plain(c), f"U+{ord(c):04X}") for c in text)
    return Question(
        f"Before any merge, a byte-level tokenizer has one token for each byte. {_UTF8} "
        "How many bytes is this text?",
        (Exhibit("The text, character by character", tuple(characters)),),
        "number",
        answer=str(size),
        solution=str(size),
        working=(f"{' + '.join(map(str, sizes))} = {size}",),
        mistakes=advice_by_answer(
            size,
            (len(text), "That is the number of characters. Only ASCII takes one byte each."),
            (size - text.count(" "), "A space is a byte too."),
            (sum(min(n, 2) for n in sizes), "Beyond U+07FF, a character takes more than 2 bytes."),
            (2 * units, "That is its size in UTF-16. In UTF-8, an ASCII letter takes one byte."),
        ),
    )


def fill_in_the_mask(material: SmallCorpus, rng: Rng, level: Difficulty) -> Question:
    sentences = [_sentence(material, rng) for _ in range(3 if level.rank else 2)]
    split, left = numbered(sentences), level.rank == 2
    rows = batch(sentences, 2 + max(map(len, split)), left=left)
    index = min(range(len(rows)), key=lambda index: len(split[index]))
    row, real = rows[index], len(split[index]) + 2
    mask = "".join(map(str, row.mask))
    listed = (Item(tuple(words), before=f"{n}.") for n, words in enumerate(split, 1))
    unframed = "".join(str(int(token.kind == "text")) for token in row.tokens)
    wrong = (
        (
            mask.translate(str.maketrans("01", "10")),
            "That is inside out: 1 is a real token, 0 padding.",
        ),
        (unframed, "<SOS> and <EOS> are real tokens. Only <PAD> is masked out."),
        (mask[::-1], f"The padding goes on the {'left' if left else 'right'} here."),
    )
    return Question(
        f"Each sentence is framed by <SOS> and <EOS>, and padded on the "
        f"{'left' if left else 'right'} to the length of the longest. Fill in the attention mask "
        f"of sentence {index + 1}, with 1 where attention may look, and 0 elsewhere.",
        (Exhibit("The batch, with a token for each word", tuple(listed)),),
        "mask",
        answer=mask,
        solution=" ".join(mask),
        working=(f"{counted(real, 'real token')}, and {len(mask) - real} of padding",),
        mistakes=advice_by_answer(mask, *wrong) if "0" in mask else {},
        # Only the easiest level shows the padded row.
        options=tuple(() if level.rank else (token,) for token in row.tokens),
    )


def _sentence(material: SmallCorpus, rng: Rng) -> str:
    if material.generated:
        return f"{rng.pick(_SUBJECTS)} {rng.pick(_DEEDS)}"
    return " ".join(rng.pick(list(material.words)) for _ in range(rng.between(1, 4)))
