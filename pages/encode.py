from functools import partial

from bpe.lessons.encode import keys, sections
from bpe.messages import Message
from bpe.ui import layout, token_details

with layout.step(keys):
    name, tokenizer, text, matched = sections.choose()
    if tokenizer:
        sections.stepping(name, tokenizer, text, matched=matched)
        trace = sections.result(tokenizer, text, matched=matched)
        tree = partial(sections.merge_tree, tokenizer, trace)
        layout.fold("tree", Message("A word's merge tree"), tree, keys.WORD)
        layout.fold(
            "table", Message("The tokens as a table"), partial(token_details.table, trace.tokens)
        )
        decoding = partial(sections.decoding, tokenizer, text, matched=matched)
        layout.fold("decoding", Message("Back from IDs to text"), decoding, keys.IDS)
    layout.fold(
        "longest",
        Message("Why not take the longest token that fits?"),
        sections.replay_against_longest_match,
    )
    layout.textbook_differences(
        Message(
            "**Unknowns.** Texts often say that BPE has no unknown tokens. That is true only of "
            "the byte alphabet. With characters, one that training never met is unknown: try "
            "*thug* on the corpus *hug, pug, pun*."
        ),
        Message(
            "**Ranks** are counted from 1 here, like the merges on the Train page. Libraries "
            "count from 0."
        ),
    )
