from bpe.lessons.recap import sections
from bpe.messages import Message
from bpe.ui import layout

with layout.page(
    Message("Here is each idea in one line, with your answers."),
    try_this=Message(
        "Run `textbook.py`, and then change its [[corpus]]. Which [[merges|merge]] change?"
    ),
):
    sections.ideas()
    sections.in_code()
