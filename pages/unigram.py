from bpe.lessons.unigram import keys, sections
from bpe.messages import Message
from bpe.ui import controls, layout

with layout.page(
    Message(
        "Start with too many [[pieces|piece]], and [[prune]]. A word takes its most probable split."
    ),
    try_this=Message(
        "Under *Lattice*, find a word whose best path and runner-up are equally likely. Why are "
        "they?"
    ),
    keys=keys,
):
    controls.sections(
        train=(Message("Pruning"), sections.pruning),
        lattice=(Message("Lattice"), sections.lattice),
        three=(Message("All three", "the three algorithms, on a tab"), sections.three_algorithms),
    )
    layout.textbook_differences(
        Message(
            "**By hand or by EM.** Courses count substrings and follow best paths only. "
            "SentencePiece weighs every path, by EM, and removes many pieces a round. *By hand* "
            "switches between them."
        ),
        Message(
            "**Restoring the text.** SentencePiece restores what its normalizer left. T5's turns "
            "line ends into spaces, so they do not come back."
        ),
    )
