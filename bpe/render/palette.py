"""Which colour each token has. Colour means identity, so a token never changes it.

There are only twelve colours. A palette is therefore shown the pictures first, and gives different
colours to the tokens that are seen together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations
from zlib import crc32

from bpe.render.nodes import Node, mapped

# Light enough for dark text, and far enough apart for colour-blind readers. Both themes use them.
COLOURS = (
    *("#71c2ff", "#f1c887", "#8ed7ab", "#faabca", "#ccd1fe", "#ddedb0"),
    *("#e39487", "#c3eef4", "#c496d3", "#ffdfd3", "#7bb2a8", "#a6ab65"),
)
INK = "#14171c"

# How much it matters that two tokens differ, by where they meet. The first section is the main one.
_IN_A_PICTURE, _IN_FIRST_SECTION, _IN_A_SECTION, _SIDE_BY_SIDE = 10**9, 10**6, 1000, 1


class Palette:
    def __init__(self, colours: Iterable[tuple[str, str]] = ()) -> None:
        self.colours = dict(colours)  # by the token's raw form
        self.is_final = False  # once set, the palette learns no more

    def copy(self) -> "Palette":
        palette = Palette(self.colours.items())
        palette.is_final = self.is_final
        return palette

    def colour(self, raw: str) -> str:
        """A token that the palette never met takes its colour from its spelling."""
        return self.colours.get(raw) or COLOURS[crc32(raw.encode()) % len(COLOURS)]

    def learn(self, pictures: Iterable[Node]) -> None:
        """Give each new token, in order, the colour that clashes least, and then the rarest."""
        if self.is_final:
            return
        met: dict[str, Counter[str]] = defaultdict(Counter)
        for picture in pictures:
            _note_meetings(picture, met)
        used = Counter(self.colours.values())
        for token, others in met.items():
            if token in self.colours:
                continue
            clashes: Counter[str | None] = Counter()
            for other, weight in others.items():
                clashes[self.colours.get(other)] += weight
            self.colours[token] = min(COLOURS, key=lambda colour: (clashes[colour], used[colour]))
            used[self.colours[token]] += 1

    def paint(self, node: Node) -> Node:
        """One element, with its token's colour as the CSS variable `--colour`."""
        if (token := _token_of(node)) is None:
            return node
        style = ("style", f"--colour:{self.colour(token)}")
        return Node(node.tag, (*node.attributes, style), node.children)

    def painted(self, picture: Node) -> Node:
        """A whole picture, learned and painted."""
        self.learn([picture])
        return mapped(picture, self.paint)


def tokens_in(node: Node) -> list[str]:
    """The tokens of a picture that take a colour, in reading order."""
    if (token := _token_of(node)) is not None:
        return [token]
    tokens = []
    for child in node.children:
        if isinstance(child, Node):
            tokens += tokens_in(child)
    return tokens


def _token_of(node: Node) -> str | None:
    if len(node.attributes) < 2:  # as most elements have; a token has a class and a spelling
        return None
    is_chip = node.get("class") == "chip text"
    return node.get("data-token" if is_chip else "data-colour-of")


def _note_meetings(picture: Node, met: dict[str, Counter[str]]) -> None:
    tokens = tokens_in(picture)
    groups = [(set(tokens), _IN_A_PICTURE)]
    for index, section in enumerate(_sections(picture)):
        groups.append((set(tokens_in(section)), _IN_A_SECTION if index else _IN_FIRST_SECTION))
    for token in dict.fromkeys(tokens):
        met.setdefault(token, Counter())
    for group, weight in groups:
        if len(group) <= len(COLOURS):
            for one, other in permutations(group, 2):
                met[one][other] += weight
    for left, right in pairwise(tokens):
        met[left][right] += _SIDE_BY_SIDE
        met[right][left] += _SIDE_BY_SIDE


def _sections(node: Node) -> Iterator[Node]:
    for child in node.children:
        if isinstance(child, Node):
            yield from [child] if child.tag == "section" else _sections(child)
