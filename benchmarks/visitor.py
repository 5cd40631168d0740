"""A visitor without a browser: one real connection, speaking Streamlit's own protocol."""

import json
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.page = ""
        self.widgets: dict[str, str] = {}  # by key, the ID of each widget on the page
        self.film: dict[str, Any] = {}
        self.received = b""  # all of the last response
        self.errors: list[str] = []

    @classmethod
    async def at(cls, url: str) -> "Visitor":
        stream = f"{url.replace('http', 'ws')}/_stcore/stream"
        protocols = [Subprotocol("streamlit")]
        return cls(await connect(stream, subprotocols=protocols, max_size=None, proxy=None))

    async def open(self, page: str, query: str = "") -> float:
        """Go to a page. This and the other actions return the seconds until it is drawn whole."""
        self.page = page
        return await self._rerun(query, {})

    async def type(self, key: str, text: str) -> float:
        return await self._rerun(
            "", {"id": self.widgets[f"widget:{key}:{self.page}"], "string_value": text}
        )

    async def rest_at(self, step: int) -> float:
        """What the player tells the page when the user stops stepping."""
        view = {"step": step, "revision": self.film["revision"]}
        player = next(id for key, id in self.widgets.items() if key.startswith("player:"))
        return await self._rerun("", {"id": player, "json_value": json.dumps({"view": view})})

    async def _rerun(self, query: str, widget: dict[str, Any]) -> float:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, query
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        self.widgets, self.film, parts = {}, {}, []
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            parts.append(await self.socket.recv(decode=False))
            message = ForwardMsg.FromString(parts[-1])
            if message.HasField("script_finished"):
                self.received = b"".join(parts)
                return time.perf_counter() - start
            self._read(message)

    def _read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception":
            self.errors.append(element.exception.message)
        elif kind == "alert" and element.alert.format == element.alert.ERROR:
            self.errors.append(element.alert.body)
        elif kind and (id := getattr(getattr(element, kind), "id", "")):
            self.widgets[id.split("-", 2)[-1]] = id
            if kind == "bidi_component" and element.bidi_component.component_name == "player":
                self.film = json.loads(element.bidi_component.json)
