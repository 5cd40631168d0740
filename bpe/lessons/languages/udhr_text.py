"""Getting the UDHR for the page. Only a visitor who has asked for it waits for its download."""

from contextlib import suppress
from functools import partial

import streamlit as st

from bpe.catalog import udhr_archive
from bpe.errors import TokenizerError
from bpe.languages.texts import Texts
from bpe.messages import Message, tr
from bpe.ui import reading, rehearsal, work
from bpe.ui.background import Download

_download = Download(udhr_archive.fetch)


def at_hand() -> Texts | None:
    """For the search box. It never waits for the network."""
    with suppress(TokenizerError):  # a busy server may refuse to read it just now
        return _read()
    return None


def needed() -> Texts:
    _start()
    place = st.empty()
    while not _download.wait(0.25):
        place.progress(_download.share, tr("Downloading the UDHR…"))
    place.empty()
    return _read()


def fetch_for_the_search_box() -> None:
    """Once the page is drawn. When the download ends, the page runs again, with all languages."""
    _start()
    if not _download.wait(0.05):  # with no network at all, it has failed by then
        _watch()


@st.fragment(run_every=1)
def _watch() -> None:
    if not _download.is_running:
        st.rerun()


def _start() -> None:
    if not (udhr_archive.cached_path() or _download.has_just_failed or rehearsal.is_running()):
        _download.start()


def _read() -> Texts:
    if not (path := udhr_archive.cached_path()):
        raise TokenizerError(_download.failure or Message("The UDHR is not on this machine."))
    read = partial(reading.udhr_in, path)
    return work.result("udhr", path, read, Message("Reading the UDHR…"), long=True, shared=True)
