"""Python's garbage collector in the server, where each collection pauses every visitor."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

# A window of frames is thousands of small objects, in no cycle, that live for a moment. At the
# usual 700 they would count as old, and bring on one full collection after another.
_NEW_OBJECTS = 20_000


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """At the server's start, load the libraries and put them out of the collector's sight."""
    import_module("bpe.ui.show")  # and with it pandas and Altair
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS, 3, 3)
    yield
