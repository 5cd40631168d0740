from bpe.lessons.special_tokens import keys, sections
from bpe.messages import Message
from bpe.ui import controls, layout

with layout.page(
    Message("Some [[tokens|token]] stand for no text. They start, stop, fill, divide and hide."),
    try_this=Message(
        "Under *A batch*, add a sentence of a dozen words or more. The unmasked [[loss]] falls: "
        "is the model any better?"
    ),
    keys=keys,
):
    controls.sections(
        batch=(Message("A batch"), sections.batch),
        translation=(Message("A translation"), sections.translation),
        frames=(Message("Real frames"), sections.real_frames),
        typed=(Message("Typed by a user"), sections.typed_by_a_user),
    )
