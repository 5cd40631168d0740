import html
import json
import re
from urllib.parse import parse_qsl, urlsplit

from streamlit.testing.v1 import AppTest

from bpe.course import links
from bpe.messages import in_language
from tests import paths


def _controls(block):
    keyed = {getattr(node, "key", None) or "": node for node in block}
    return {key.split(":")[1]: node for key, node in keyed.items() if key.startswith("widget:")}


class Visit:
    """A visitor's session, without a browser."""

    def __init__(self, address):
        parts = urlsplit(address)
        self.unfolded = set()
        self.app = AppTest.from_file(paths.ROOT / "bpe/ui/shell.py", default_timeout=120)
        self.app.query_params.update(parse_qsl(parts.query, keep_blank_values=True))
        self.go(parts.path)
        if "tab=" in parts.query:
            self.run()  # as when a browser answers that it has no backup

    def go(self, path):
        script = path.strip("/") or "why-subwords"
        self.app.switch_page(str(paths.ROOT / "pages" / f"{script}.py"))
        return self.run()

    def run(self, sharing=False):
        self.app.session_state["share"] = sharing
        self.app.session_state["more"] = True  # More settings is open
        for name in self.unfolded:
            self.app.session_state[f"fold-{name}"] = True
        self.app.run()
        assert [(e.message, e.stack_trace[-1:]) for e in self.app.exception] == []
        return self

    @property
    def session(self):
        return self.app.session_state["session"]

    @property
    def screen(self):
        return self.session.drawing.on_screen.screen(self.session.state)

    def cached(self, slot):
        """What this visitor's own cache holds in a slot."""
        return self.session.cache[slot][1]

    def control(self, key):
        """A control, by its key in links."""
        return self.controls[key]

    @property
    def controls(self):
        return _controls(self.app._tree)

    @property
    def side_bar(self):
        """The keys of the controls in it."""
        return set(_controls(self.app.sidebar))

    def upload(self, key, files):
        for name, data in files.items():
            self.control(key).upload(name, data.encode() if isinstance(data, str) else data)
        return self.run()

    def unfold(self, *names):
        self.unfolded.update(names)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if label in button.label).click()
        return self.run()

    def open(self, address):
        """Follow a link in the same visit, as Back does."""
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        self.session.to_open = links.from_query(parts.path.strip("/"), query)
        return self.go(parts.path)

    def component(self, name):
        [found] = [c for c in self.app.get("bidi_component") if c.proto.component_name == name]
        return json.loads(found.proto.json)

    def ask(self, name, question=None):
        """What the page hands out with no rerun, under this name."""
        answer, _ = self.session.offers[name]
        with in_language(self.session.offers.language):
            return answer(question)

    @property
    def captions(self):
        return " ".join(element.value for element in (*self.app.caption, *self.app.text))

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
        data = self.component("player")
        return data | json.loads(data.pop("window"))

    @property
    def story(self):
        """What the player says, over twenty frames from the first that it has."""
        film = self.film
        frames, start = film["frames"], film["start"]
        while len(frames) < 20 and start + len(frames) <= film["last"]:
            frames += json.loads(self.ask("frames", start + len(frames)))["frames"]
        return " ".join(frame["say"] for frame in frames)

    @property
    def address(self):
        """What the tab's address becomes."""
        told = (json.loads(component.proto.json) for component in self.app.get("bidi_component"))
        query = next(data["query"] for data in told if data.get("role") == "small")
        return f"/{self.session.state.page}?{query}"

    @property
    def link(self):
        """The link under Share."""
        popovers = self.run(sharing=True).app.get("popover")
        share = next(each for each in popovers if each.proto.popover.label == "Share")
        link = urlsplit(share.code[0].value)
        self.run()
        return f"/{self.session.state.page}?{link.query}"


def screens(address, lang="en"):
    """Each section of a page, with its folds open."""
    section = Visit(address).session.drawing.on_screen.shown.get("section")
    queries = [f"section={name}" for name in section.allowed.options] if section else [""]
    if address == "/languages":
        queries.append("section=experiment&remedy=extend")
    for query in queries:
        page = Visit(f"{address}?{query}&lang={lang}")
        folds = [key for key in page.session.cache if key.startswith("fold-")]
        yield page.unfold(*(key.removeprefix("fold-") for key in folds)) if folds else page
