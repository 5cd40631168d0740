"""Split patterns for tests: those that students copy, and random ones."""

PUBLISHED_PATTERNS = {
    "gpt2": r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "cs336": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "minbpe": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*"
        r"|\s*[\r\n]|\s+(?!\S)|\s+"
    ),
    "tiktoken's r50k": (
        r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s"
    ),
    "tiktoken's cl100k": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
        r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
    ),
}

_CHARACTERS = [*"ab1 .", r"\s", r"\S", r"\w", r"\d", r"\p{L}", "[^a]", r"[^\s\w]", r"\n", r"\."]
_REPEATS = [*[""] * 8, "+", "+", "*", "?", "++", "?+", "+?", "{2}", "{1,2}", "{1,3}+"]


def random_pattern(rng, depth=0):
    def term():
        chance = rng.random()
        if chance < 0.04:
            return rng.choice(["^", "$", r"\b", r"\Z", "(?<=a)", r"(?<!\s)"])
        if chance < 0.12 and depth < 2:
            return f"{rng.choice(['(?=', '(?!'])}{random_pattern(rng, depth + 1)})"
        if chance < 0.22 and depth < 2:
            opening = rng.choice(["(", "(?:", "(?>"])
            return f"{opening}{random_pattern(rng, depth + 1)}){rng.choice(_REPEATS)}"
        return rng.choice(_CHARACTERS) + rng.choice(_REPEATS)

    def branch():
        return "".join(term() for _ in range(rng.randint(1, 3)))

    return "|".join(branch() for _ in range(rng.randint(1, 3)))
