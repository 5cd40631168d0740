"""The .tiktoken format: a line for each token, with its bytes in base64 and its rank.

It lists no merges. Two neighbours join whenever their bytes form a token, lowest rank first.
"""

import base64
import re
from collections.abc import Mapping

from bpe.algorithms.bpe.encoder import BPE
from bpe.core.alphabet import BYTE_ALPHABET, Spelling, read_bytes, spell_bytes
from bpe.core.model import Rule
from bpe.core.tokenizer import Tokenizer
from bpe.errors import quoted
from bpe.formats.format import Format, LoadOptions, TextFile, TokenizerFiles
from bpe.formats.gpt2 import plain_bpe_settings
from bpe.formats.gpt2_pipelines import judged_pipeline
from bpe.formats.refusals import cannot_hold, incomplete
from bpe.formats.tokenizer_json.fields import LARGEST_ID
from bpe.formats.well_known import AS_RANKS, recognised
from bpe.inputs.places import line_in, refusal_at
from bpe.messages import Message

_EMPTY_TOKEN = b"="  # as Whisper's file writes it
_LINE = re.compile(
    r"(=|(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)[ \t]+([0-9]{1,9})\s*"
)
_LONGEST_TOKEN = 10_000  # bytes: finding a token's merge takes the square of its length
_NEVER = LARGEST_ID + 1


def recognises(files: TokenizerFiles) -> bool:
    if not files.first_lines:
        return False
    line = files.first_lines[0]
    starts_with_a_byte = "==" in line and _LINE.fullmatch(line) is not None
    return starts_with_a_byte or files.texts[0].name.lower().endswith(".tiktoken")


def read(files: TokenizerFiles, options: LoadOptions) -> Tokenizer:
    [file] = files.texts
    if options.alphabet == "chars":
        options.refuse(file.name, "alphabet")
    ranks = _read_ranks(file)
    model = BPE(ranks, recover_merges(ranks), Spelling(byte_level=True), ignore_merges=True)
    if known := recognised(model, (), AS_RANKS):
        pipeline, notes = known.pipeline(options, {}), known.notes(file.name, options)
    else:
        pipeline, notes = judged_pipeline(file.name, model, {}, options)
    return Tokenizer(model, pipeline, file.name, notes)


def _read_ranks(file: TextFile) -> dict[str, int]:
    ranks: dict[str, int] = {}
    taken: set[int] = set()
    for number, line in file.lines():
        if not (match := _LINE.fullmatch(line)) or not match[1]:
            problem = Message("{text} is not a token in base64 and its rank.", text=quoted(line))
        elif len(symbol := spell_bytes(_decoded(match[1]))) > _LONGEST_TOKEN:
            problem = Message(
                "{text} is a token of over {limit} bytes.", text=quoted(line), limit=_LONGEST_TOKEN
            )
        elif (rank := int(match[2])) in taken or symbol in ranks:
            problem = Message("{text} repeats a token or a rank.", text=quoted(line))
        else:
            ranks[symbol] = rank
            taken.add(rank)
            continue
        raise refusal_at(line_in(file.name, number), incomplete(problem).message)
    if missing := len(set(BYTE_ALPHABET) - ranks.keys()):
        raise incomplete(
            Message("{file} lacks {count} of the 256 bytes.", file=file.name, count=missing)
        )
    return ranks


def _decoded(token: str) -> bytes:
    return b"" if token.encode() == _EMPTY_TOKEN else base64.b64decode(token)


def recover_merges(ranks: Mapping[str, int]) -> list[Rule]:
    """The merge that makes each token: the last one, when the token itself is encoded.

    Wherever the token forms, the same merges happen inside it in the same order, so no other pair
    can ever make it.

    >>> recover_merges({"a": 0, "b": 1, "c": 2, "bc": 3, "ab": 4, "abc": 5})[-1]
    Rule(left=0, right=3, result=5)
    """
    rules = []
    for symbol in sorted(ranks, key=ranks.__getitem__):
        if len(parts := _last_parts(symbol, ranks)) == 2:
            rules.append(Rule(ranks[parts[0]], ranks[parts[1]], ranks[symbol]))
    return rules


def _last_parts(symbol: str, ranks: Mapping[str, int]) -> list[str]:
    """Merge a symbol's letters until two parts are left, or no more can join."""
    rank_of, parts = ranks.get, list(symbol)
    joined = [rank_of(symbol[i : i + 2], _NEVER) for i in range(len(symbol) - 1)]
    while len(parts) > 2 and (lowest := min(joined)) != _NEVER:
        i = joined.index(lowest)
        parts[i] = new = parts[i] + parts[i + 1]
        del parts[i + 1], joined[i]
        if i > 0:
            joined[i - 1] = rank_of(parts[i - 1] + new, _NEVER)
        if i < len(joined):
            joined[i] = rank_of(new + parts[i + 1], _NEVER)
    return parts


def write(tokenizer: Tokenizer) -> dict[str, bytes]:
    model = tokenizer.model
    settings = plain_bpe_settings(tokenizer, "tiktoken")
    if model.spelling.suffix:
        raise cannot_hold("tiktoken", Message("an end-of-word marker"))
    if not model.spelling.byte_level or not model.vocab.keys() >= set(BYTE_ALPHABET):
        raise cannot_hold("tiktoken", Message("an alphabet other than the 256 bytes"))
    made = {rule.result for rule in model.rules}
    special = set(tokenizer.special_tokens.values()) - made
    ranks = {s: id for s, id in model.vocab.items() if id not in special or len(s) == 1}
    if max(map(len, ranks)) > _LONGEST_TOKEN:
        raise cannot_hold("tiktoken", Message("tokens of over {limit} bytes", limit=_LONGEST_TOKEN))
    # A reader must recover these very merges, and they must reach every token.
    recovered = recover_merges(ranks)
    all_reached = settings["ignore_merges"] or len(recovered) == len(ranks) - len(BYTE_ALPHABET)
    if not all_reached or recovered != list(model.rules):
        raise cannot_hold("tiktoken", Message("merges that do not follow from the IDs"))
    in_order = sorted(ranks, key=ranks.__getitem__)
    tokens = {symbol: base64.b64encode(read_bytes(symbol)) or _EMPTY_TOKEN for symbol in in_order}
    lines = [b"%s %d\n" % (token, ranks[symbol]) for symbol, token in tokens.items()]
    return {"tokenizer.tiktoken": b"".join(lines)}


FORMAT = Format(
    name="tiktoken",
    label=".tiktoken",
    recognises=recognises,
    read=read,
    write=write,
    endings=(".tiktoken",),
    usual_names=[["*.tiktoken"]],
    hub_names=[["tiktoken.model"], ["qwen.tiktoken"]],
)
