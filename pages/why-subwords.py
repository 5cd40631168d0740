from bpe.lessons.why_subwords import keys, sections
from bpe.ui import layout

with layout.lesson(
    "A network multiplies numbers, so text is first cut into tokens. But how large?",
    try_this="Put your own name in the sentence. Which level can still spell it, and at what "
    "length?",
    keys=keys,
):
    study, text = sections.three_levels()
    level = sections.costs(study, text)
    sections.related_words(study, level)
    sections.rows(study, level, text)
    sections.course()
