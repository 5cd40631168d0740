from bpe.lessons.bytes import keys, sections
from bpe.messages import Message
from bpe.ui import layout

with layout.step(keys):
    layout.sections(
        text=(Message("A text as bytes"), sections.text_as_bytes),
        unseen=(Message("Characters against bytes"), sections.characters_against_bytes),
    )
    layout.textbook_differences(
        Message(
            "**casa.** Some texts say that *casa* (Portuguese for “house”) and *␣casa* are two "
            "different tokens of GPT-2. They do split differently, but neither is one token."
        ),
    )
