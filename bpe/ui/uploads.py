"""The one upload control. It names the files in use, and lets each be removed."""

from collections.abc import Callable

import streamlit as st

from bpe import limits
from bpe.course.keys import Key
from bpe.course.values import Files, Uploads
from bpe.inputs.files import File
from bpe.messages import Message, Wording, tr
from bpe.ui import bring_back, memory, owner
from bpe.ui.visitor import on_screen, session, state

Combine = Callable[[Uploads, Uploads], Uploads]  # from the old files and the new, those to keep


def added(old: Uploads, new: Uploads) -> Uploads:
    """All of them. A file takes the place of an older one of its name."""
    return tuple({file.name: file for file in old + new}.values())


def replaced(old: Uploads, new: Uploads) -> Uploads:
    return new


_SMALL_SERVER = Message(
    "This server has too little memory for larger files. Its owner can give it more."
)


def files(
    key: Key[Uploads],
    label: Wording,
    combine: Combine = added,
    then: Callable[[], object] = lambda: None,
) -> Uploads:
    assert isinstance(key.type, Files)
    kept, at = on_screen(key), state().location(key)

    def keep(these: Uploads) -> None:
        state().enter(at, these)
        then()

    drop_zone(key.name, label, key.type.limit, lambda new: keep(combine(kept, new)))
    with st.container(gap=None, height=160 if len(kept) > 4 else "content", border=False):
        for index, file in enumerate(kept):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.text(tr("In use: {file}", file=file.name), width="stretch")
                others = kept[:index] + kept[index + 1 :]
                st.button(
                    tr("Remove", "a verb, on a button"),
                    f"remove:{key.name}:{index}",
                    on_click=keep,
                    args=(others,),
                    type="tertiary",
                )
        bring_back.offer(at)
    return kept


def drop_zone(name: str, label: Wording, limit: int, take: Callable[[Uploads], object]) -> None:
    """Hands each upload to `take`, and starts empty again: the state alone says what is in use."""
    widget = f"widget:{name}:{session().uploads[name]}"

    def uploaded() -> None:
        if new := tuple(File(each.name, each.getvalue()) for each in st.session_state[widget]):
            session().uploads[name] += 1
            take(new)

    st.file_uploader(
        str(label),
        accept_multiple_files=True,
        max_upload_size=max(1, min(limit, _most_for_a_visitor(limit)) // limits.MB),
        help=str(_SMALL_SERVER) if _most_for_a_visitor(limit) < limit else None,
        key=widget,
        on_change=uploaded,
    )


def _most_for_a_visitor(limit: int) -> int:
    """A whole class may upload at once, and reading a file takes a few times its size."""
    most = memory.LIMIT // (8 if owner.is_owner() else 64)
    return 3 * most if limit == limits.LESSON_FILE_BYTES else most  # it holds others, in base64
