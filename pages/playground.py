from bpe.lessons.playground import documents, keys, sections
from bpe.lessons.playground.chat import section as chat
from bpe.messages import Message
from bpe.ui import controls, layout

with layout.page(
    Message("Type anything, and see the [[tokens|token]] that a model would get."),
    try_this=Message(
        "Type a long word slowly, one letter at a time. Does each letter add a [[token]]?"
    ),
    keys=keys,
):
    controls.sections(
        text=(Message("Text"), sections.typing),
        chat=(Message("Chat", "a conversation with a model, on a tab"), chat.section),
        documents=(Message("Documents"), documents.section),
    )
