from bpe.course.keys import MATCH_SPECIAL
from bpe.lessons.compare import keys, sections
from bpe.messages import Message
from bpe.ui import layout

with layout.step(keys):
    chosen, text = sections.choose()
    if chosen:
        options = sections.options(chosen)
        sections.side_by_side(chosen, text, options)
        layout.fold(
            "wrong",
            Message("Read IDs with the wrong tokenizer"),
            lambda: sections.wrong_decoder(chosen),
            keys.MESSAGE,
            keys.WRITER,
            keys.READER,
        )
        layout.fold(
            "odd",
            Message("Odd cases: numbers, emoji, names"),
            lambda: sections.odd_cases(chosen),
            keys.ODD,
            *keys.ODD_TEXTS.values(),
        )
        layout.fold(
            "differences",
            Message("Special tokens, and other differences"),
            lambda: sections.differences(chosen),
            keys.TEMPLATE,
            MATCH_SPECIAL,
        )
        layout.fold(
            "table",
            Message("The tokens as a table"),
            lambda: sections.table(chosen, text, options),
            keys.TABLE,
        )
    layout.textbook_differences(
        Message(
            "**The Portuguese sentence.** A list of 12 GPT-2 IDs circulates for it. It is not "
            "what GPT-2's own files give."
        ),
        Message(
            "**RoBERTa** is often said to have merges of its own. They are GPT-2's, renumbered. "
            "Its extra tokens are `<s>`, `</s>`, `<pad>`, `<unk>`, `<mask>` and three fillers "
            "named `madeupword`."
        ),
        Message(
            "**Rafhael** is often shown as *R af ha el*. See *A rare name* for what GPT-2 does "
            "with it."
        ),
    )
