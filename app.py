"""BPE Lab. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

import bpe.ui.show  # with pandas and Altair, which the first visitor would else wait for
from bpe.ui import routes, static

# With a pages/ folder, a link straight to a page would skip a plain script. It cannot skip an App.
app = st.App(
    Path(bpe.__file__).parent / "ui" / "shell.py",
    routes=[routes.ROUTE, static.ROUTE],
)
