"""What a link or Back took the place of stays one click away."""

import streamlit as st

from bpe.course.state import Location
from bpe.errors import quoted
from bpe.messages import tr
from bpe.ui import show
from bpe.ui.visitor import state


def offer(at: Location) -> None:
    """A button for each text or upload that was replaced here, the latest first."""
    for number, stored in enumerate(reversed(state().replaced.get(at, []))):
        what = " ".join(stored[:200].split()) if isinstance(stored, str) else stored[0].name
        st.button(
            tr("↩ Bring back {what}", what=show.literal(quoted(what, limit=18))),
            key=f"replaced:{at.name}:{number}",
            on_click=state().restore,
            args=(at, stored),
            type="tertiary",
        )
