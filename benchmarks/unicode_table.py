"""Write bpe/core/unicode.json, by asking `tokenizers` about every character.

Run it with the oldest supported Python, whose own Unicode tables are the oldest too.
"""

import json
import struct
from collections.abc import Callable, Iterable, Sized
from itertools import groupby
from pathlib import Path

import regex
from tokenizers import Regex, normalizers, pre_tokenizers

TABLE = Path(__file__).parent.parent / "bpe" / "core" / "unicode.json"
CHARACTERS = [chr(code) for code in range(0x110000) if not 0xD800 <= code <= 0xDFFF]


def ranges(characters: Iterable[str]) -> str:
    """Characters as ranges of code points: "41-5A 5F"."""
    numbered = enumerate(sorted(map(ord, characters)))
    runs = [[code for _, code in run] for _, run in groupby(numbered, lambda p: p[1] - p[0])]
    return " ".join(f"{run[0]:X}-{run[-1]:X}" if run[1:] else f"{run[0]:X}" for run in runs)


def removed_by(normalize: Callable[[str], str]) -> str:
    return ranges(c for c in CHARACTERS if not normalize(c))


def isolated_by(split: Callable[[str], Sized]) -> str:
    return ranges(c for c in CHARACTERS if len(split(f"a{c}a")) == 3)


def unknown_to_normal_forms() -> str:
    """What today's Unicode decomposes, reorders or composes, and the reference leaves alone."""
    nfkd = normalizers.NFKD().normalize_str
    known = {part for c in CHARACTERS if nfkd(c) != c for part in c + nfkd(c)}
    active = regex.findall(r"[\p{NFKD_QC=N}\P{ccc=0}\p{NFC_QC=M}]", "".join(CHARACTERS))
    # U+0345 is last in the order of marks and U+0334 first, so any other mark swaps with one.
    probes = {c: (f"\u0345{c}", f"{c}\u0334") for c in active if c not in known}
    return ranges(c for c, texts in probes.items() if all(nfkd(text) == text for text in texts))


def unknown_to_graphemes() -> str:
    """What today's Unicode joins to the letter before it, and the reference does not."""
    # A Precompiled table that deletes "a", and with it the rest of its grapheme.
    nodes = [0] * 512
    nodes[0], nodes[256 + ord("a")] = 256 << 10, 1 << 10 | 0x100 | ord("a")
    delete = normalizers.Precompiled(struct.pack("<513I", 2048, *nodes) + b"\0").normalize_str
    joined = regex.findall(r"[\p{GCB=Extend}\p{GCB=SpacingMark}]", "".join(CHARACTERS))
    return ranges(c for c in joined if delete(f"a{c}"))


def main() -> None:
    clean = normalizers.BertNormalizer(True, False, False, False).normalize_str
    unaccent = normalizers.BertNormalizer(False, False, True, False).normalize_str
    lower = normalizers.Lowercase().normalize_str
    table = {
        "unassigned": removed_by(normalizers.Replace(Regex(r"\p{Cn}"), "").normalize_str),
        "control": removed_by(clean),
        "accent": removed_by(unaccent),
        "mark": removed_by(normalizers.StripAccents().normalize_str),
        "punctuation": isolated_by(pre_tokenizers.Punctuation().pre_tokenize_str),
        "digit": isolated_by(pre_tokenizers.Digits().pre_tokenize_str),
        "never_normalized": unknown_to_normal_forms(),
        "never_joined": unknown_to_graphemes(),
        "newer_capitals": "".join(c + lower(c) for c in CHARACTERS if lower(c) != c.lower()),
    }
    TABLE.write_text(json.dumps(table, indent=1) + "\n")


if __name__ == "__main__":
    main()
