from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import BROWSER_FLAGS, find_chromium, running_app
from bpe.course.chapters import GROUPS
from bpe.ui import language_menu

expect.set_options(timeout=30_000)

STYLED = "[...document.styleSheets].some(sheet => sheet.cssRules[0]?.styleSheet?.cssRules.length)"
# Streamlit says that it is not running until the server begins a run, which a busy one does late.
# So count the tab's requests that nothing has followed yet. A few get no answer at all.
ANSWERED = """() => {
    if (!("unanswered" in window)) {
        window.unanswered = 0;
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (request) {
            window.unanswered += 1;
            new Promise((answered) => {
                this.addEventListener("message", () => setTimeout(answered, 200), { once: true });
                setTimeout(answered, 15_000);
            }).then(() => (window.unanswered -= 1));
            send.call(this, request);
        };
    }
    return window.unanswered === 0;
}"""
SERIOUS_FAULTS = """async () => {
    const { violations } = await axe.run(".bpe", { resultTypes: ["violations"] });
    const serious = violations.filter((fault) => ["serious", "critical"].includes(fault.impact));
    return serious.map((fault) => [fault.id, fault.nodes[0].html]);
}"""
# Streamlit's own animations, drawn with no graphics card, would take a fifth of the tests' time.
CALM = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].insertRule(
    ":not(.bpe *) { animation: none !important; transition: none !important; }"
);"""
# At its own low priority, a worker would wait for all the other tests.
USUAL_PRIORITY = "import psutil, bpe.ui.jobs as jobs; jobs._LOW_PRIORITY = psutil.Process().nice()"
FOLLOW = """address => {
    sessionStorage.removeItem("bpe-lab");
    history.replaceState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture(scope="session")
def browser():
    if not (path := find_chromium()):
        pytest.skip("No browser: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture(scope="session")
def server(browser):
    with running_app(before=USUAL_PRIORITY) as app:
        yield app.url


class Tab:
    """A browser tab. `page` is Playwright's."""

    def __init__(self, page):
        self.page = page
        self.player = page.locator(".player")

    def settle(self):
        """Wait until the page has been drawn whole."""
        expect(self.page.locator(".st-key-foot")).to_be_attached()
        self.page.wait_for_function(STYLED)
        self.page.wait_for_timeout(500)
        self.page.wait_for_function(ANSWERED, polling=50)
        expect(self.page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
        expect(self.page.locator('[class*="st-key-player"]:not(:has(.player))')).to_have_count(0)
        expect(self.page.locator(".st-key-failure")).to_have_count(0)
        return self

    def follow(self, address):
        """Another address, as Back or Forward shows it. That is much quicker than a load."""
        self.page.evaluate(FOLLOW, address)
        self.page.wait_for_function("sessionStorage.getItem('bpe-lab')")  # saved once it is drawn
        return self.settle()

    def as_dark_phone(self):
        return self._as(390, 844, "dark")

    def as_light_laptop(self):
        return self._as(1280, 720, "light")

    def _as(self, width, height, scheme):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=scheme)
        expect(self.page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        return self.settle()

    def on_both_devices(self, addresses):
        """Show each address on a light laptop and on a dark phone, with the fewest changes."""
        devices = [self.as_light_laptop, self.as_dark_phone]
        for address in addresses:
            self.follow(address)
            yield address
            devices.reverse()
            devices[0]()
            yield address

    def scrolls_sideways(self):
        return self.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth > m.clientWidth")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go_to(self, title):
        """Another page, by way of the navigation."""
        [group] = [
            str(name) for name, pages in GROUPS.items() if title in (str(p.title) for p in pages)
        ]
        self.page.get_by_test_id("stHeader").get_by_text(str(group)).last.click()
        self.page.get_by_test_id("stTopNavDropdownLink").filter(has_text=title).click()
        return self

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.blur()
        return self.settle()

    def chips(self, selector):
        return self.page.locator(f"{selector} [data-token]").evaluate_all(
            "chips => chips.map(chip => chip.dataset.token)"
        )

    def download(self, name):
        with self.page.expect_download(timeout=120_000) as download:
            self.button(name).click()
        return download.value.path().read_bytes()

    def save(self, format, figure=None):
        """A file from the Save menu of the figure with this name, or else of the first."""
        holder = f'[data-figure="{figure}"]' if figure else "[data-figure]"
        self.page.locator(holder).first.get_by_role("button", name="Save", exact=True).click()
        return self.download(format)

    def serious_faults(self):
        """What axe-core finds in the parts that we draw."""
        # Colours mean nothing until the style sheet has come and the page has faded in.
        expect(self.page.locator(".bpe").first).to_have_css("overflow-wrap", "anywhere")
        self.page.wait_for_function(
            "document.getAnimations().every(animation => animation.playState !== 'running')"
        )
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(SERIOUS_FAULTS)


@pytest.fixture(scope="session")
def profile(browser):
    """Tabs share one profile, so that Streamlit's scripts are fetched and compiled only once."""
    context = browser.new_context()
    context.add_init_script("try { localStorage.clear(); } catch {}")
    context.add_init_script(CALM)
    return context


@pytest.fixture(scope="session")
def first_page(profile):
    """A test's first tab is used again by the next, which saves starting a process."""
    return profile.new_page()


@pytest.fixture
def open_tab(profile, first_page, server):
    """Opens addresses of the app. No tab may fail in a script, or call another host."""
    faults, unused = [], [first_page]

    def check_host(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    def note_error(error):
        faults.append(str(error.error))

    def open(address, width=1280, height=720, offline=False, reduced_motion="null", **media):
        profile.set_offline(offline)
        page = unused.pop() if unused else profile.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion=reduced_motion, **{"color_scheme": "light"} | media)
        page.goto(server + address if address.startswith("/") else address)
        return Tab(page) if address.startswith("file:") else Tab(page).settle()

    profile.on("request", check_host)
    profile.on("weberror", note_error)
    yield open
    profile.remove_listener("request", check_host)
    profile.remove_listener("weberror", note_error)
    profile.set_offline(False)
    profile.clear_cookies(name=language_menu.COOKIE)
    for page in profile.pages:
        if page is not first_page:
            page.close()
    first_page.unroute_all(behavior="ignoreErrors")
    first_page.goto(f"{server}/_stcore/health")
    first_page.evaluate("sessionStorage.clear()")
    assert not faults
