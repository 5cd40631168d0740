from bpe.lessons.bytes import sections
from bpe.ui import layout

with layout.lesson(
    "Unicode has some 150,000 characters, but all are spelled with just 256 bytes.",
    try_this="Find a character that takes one byte, then two, three and four.",
):
    tokenizer, label, text = sections.text_as_bytes()
    sections.all_bytes(tokenizer, label, text)
    sections.leading_space(tokenizer)
    sections.characters_against_bytes()
    layout.textbook_differences(
        "**casa.** Some texts say that *casa* and *␣casa* are two different tokens of GPT-2. They "
        "do split differently, but neither is one token.",
    )
