from bpe.lessons.vocabulary import keys, sections
from bpe.messages import Message
from bpe.ui import layout
from bpe.ui.visitor import is_presenting

with layout.page(
    Message("A [[vocabulary]] is a record of what was frequent in its training text."),
    try_this=Message(
        "Search for your home town. Is it one [[token]]? What does that say about the training "
        "text?"
    ),
    keys=keys,
):
    name, index, query = sections.choose()
    if index:
        sections.search(name, index, query)
    if index and not is_presenting():
        sections.spending(index)
        sections.merges(index)
