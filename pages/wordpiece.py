from bpe.lessons.wordpiece import keys, sections
from bpe.messages import Message
from bpe.ui import controls, layout

with layout.page(
    Message(
        "[[Merge|merge]] the [[pair]] that is most *surprisingly* frequent. Then encode by "
        "[[longest match]]."
    ),
    try_this=Message(
        "Make one word a hundred times more frequent. Is it merged sooner, as under [[BPE]]?"
    ),
    keys=keys,
):
    controls.sections(
        train=(Message("Training"), sections.training),
        encode=(Message("Longest match"), sections.longest_match),
    )
    layout.textbook_differences(
        Message(
            "**The third merge.** On *hug, pug, pun* a well-known course gives `hug`. Counted "
            "exactly, `hu + ##gs` scores higher, and `hug` comes fourth."
        ),
        Message(
            "**play, ##ing.** Many texts split the English word *playing* so. In BERT it is one "
            "token: try it under *Longest match*, and then try *tokenization*."
        ),
        Message(
            "**The `tokenizers` library** trains WordPiece by frequency, as BPE, and not by this "
            "score."
        ),
    )
