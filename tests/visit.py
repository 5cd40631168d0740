import html
import json
import re
from urllib.parse import parse_qsl, urlsplit

from streamlit.testing.v1 import AppTest

from tests import paths


class Visit:
    """A visitor's session, without a browser."""

    def __init__(self, address):
        parts = urlsplit(address)
        self.app = AppTest.from_file(paths.ROOT / "bpe/ui/shell.py", default_timeout=120)
        self.app.query_params.update(parse_qsl(parts.query, keep_blank_values=True))
        self.go(parts.path)

    def go(self, path):
        script = path.strip("/") or "why-subwords"
        self.app.switch_page(str(paths.ROOT / "pages" / f"{script}.py"))
        return self.run()

    def run(self):
        self.app.run()
        assert [(e.message, e.stack_trace[-1:]) for e in self.app.exception] == []
        return self

    def control(self, key):
        """A control, by its key in links."""
        page = self.app.session_state["state"].page
        keys = (f"widget:{key}", f"widget:{page}/{key}")
        return next(node for node in self.app._tree if getattr(node, "key", None) in keys)

    def set(self, **values):
        for key, value in values.items():
            self.control(key).set_value(value)
            self.run()
        return self

    @property
    def markup(self):
        bodies = (element.proto.body for element in self.app.get("html"))
        return "\n".join(body for body in bodies if not body.startswith("<style>"))

    @property
    def text(self):
        """What our own pictures say."""
        return html.unescape(re.sub(r"<[^>]*>", "", self.markup))

    @property
    def chips(self):
        return [html.unescape(raw) for raw in re.findall(r'data-token="([^"]*)"', self.markup)]

    @property
    def messages(self):
        return " ".join(m.value for m in (*self.app.error, *self.app.warning, *self.app.info))

    @property
    def film(self):
        """The player's window of frames."""
        data = json.loads(self.app.main.get("bidi_component")[0].proto.json)
        return data | json.loads(data.pop("window"))

    @property
    def story(self):
        """What the player says, over all the frames that it has."""
        return " ".join(frame["say"] for frame in self.film["frames"])

    @property
    def link(self):
        parts = urlsplit(self.app.sidebar.code[0].value)
        return f"{parts.path}?{parts.query}"
