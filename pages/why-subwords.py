from bpe.lessons.why_subwords import keys, sections, size
from bpe.messages import Message
from bpe.ui import layout

with layout.step(keys, title="BPE Lab"):
    layout.sections(
        size.section_of_link(),
        sentence=(Message("Three ways to cut"), sections.three_ways),
        size=(Message("Vocabulary size"), size.section),
    )
