"""The app behind nginx, set up as docs/hosting.md says, in each place that a host may put it."""

import json
import re
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.server import free_port, running_app
from bpe.course.chapters import COURSE
from tests import nginx, paths
from tests.browser.conftest import CALM, Tab

KEY = "the-owners-key"
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lab.test -keyout key -out cert"


@pytest.fixture(scope="module")
def homes(server, tmp_path_factory):
    """By the kind of place, the address of the app's first page there."""
    folder, plain, secure = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    [recipe] = re.findall(r"(?s)```nginx\n(.*?)```", (paths.ROOT / "docs/hosting.md").read_text())
    for_the_site, location = recipe.split("\n\n")

    def proxy(path, target):
        return location.replace("http://127.0.0.1:8501/", target).replace("/bpe-lab/", path)

    with running_app(STREAMLIT_SERVER_BASE_URL_PATH="base", BPE_LAB_KEY=KEY) as based:
        site = f"""server {{
            listen 127.0.0.1:{plain};
            listen 127.0.0.1:{secure} ssl; ssl_certificate cert; ssl_certificate_key key;
            {for_the_site}
            {proxy("/", f"{server}/")}
        }}
        server {{
            listen 127.0.0.1:{plain}; listen 127.0.0.1:{secure} ssl; server_name campus.test;
            ssl_certificate cert; ssl_certificate_key key;
            {for_the_site}
            {proxy("/tools/bpe-lab/", f"{server}/")}
            {proxy("/base/", f"{based.url}/base/").replace("proxy_redirect", "#")}
            location / {{ return 404; }}
        }}
        server {{
            listen 127.0.0.1:{secure} ssl; server_name course.test;
            ssl_certificate cert; ssl_certificate_key key;
            location / {{ default_type text/html; return 200 "<!doctype html><body>"; }}
        }}"""
        with nginx.serving(site, plain, folder):
            yield {
                "root": f"http://lab.test:{plain}/",
                "stripped path": f"http://campus.test:{plain}/tools/bpe-lab/",
                "baseUrlPath": f"http://campus.test:{plain}/base/",
                "https": f"https://campus.test:{secure}/tools/bpe-lab/",
                "course": f"https://course.test:{secure}/",
            }


@pytest.fixture
def page(browser):
    """A new browser, in which no script may fail and nothing may be missing."""
    faults = []

    def note_missing(response):
        # Streamlit finds its own path by trying each that is possible.
        if response.status >= 400 and not re.search("_stcore/h|favicon", response.url):
            faults.append(response.url)

    with browser.new_context(ignore_https_errors=True) as profile:
        profile.add_init_script(CALM)
        profile.on("response", note_missing)
        profile.on("weberror", lambda error: faults.append(str(error.error)))
        yield profile.new_page()
    assert not faults


def pasted(page):
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<textarea id=paste></textarea>')")
    field = page.locator("#paste")
    field.press("Control+V")
    text = field.input_value()
    field.evaluate("field => field.remove()")
    return text


def work_and_share(page, frame):
    """Type, step, download, upload and copy. Returns the link and the line for a course page."""
    tab = Tab(frame).settle().type("Corpus text", "cocoa cola")
    expect(tab.player.locator('[data-token="c"]').first).to_be_visible()
    tab.button("Next merge").click()
    tab.button("Share").click()
    with page.expect_download() as download:
        tab.button("Save a lesson file").click()
    lesson = download.value.path().read_bytes()
    assert "cocoa cola" in json.dumps(json.loads(lesson)) and KEY.encode() not in lesson

    changed = {"name": "a.json", "mimeType": "", "buffer": lesson.replace(b"cola", b"cobra")}
    frame.locator(".st-key-share-panel input[type=file]").set_input_files(changed)
    expect(frame.get_by_role("textbox", name="Corpus text")).to_have_value("cocoa cobra")
    copies = []
    for name in ("Copy the link", "Copy the line"):
        if not tab.settle().button(name).is_visible():
            tab.button("Share").click()
        tab.button(name).click()
        copies.append(pasted(page))
    return copies


@pytest.mark.parametrize("place", ["root", "stripped path", "baseUrlPath", "https"])
def test_a_screen_is_made_and_shared_and_its_link_opens_it(page, homes, place):
    home = homes[place]
    page.goto(f"{home}train?preset=own" + (f"&key={KEY}" if place == "baseUrlPath" else ""))
    link, line = work_and_share(page, page)
    assert link.startswith(f"{home}train?") and link.replace("&", "&amp;") in line
    assert KEY not in link + page.url

    page.evaluate("sessionStorage.clear()")
    page.goto(link)
    tab = Tab(page).settle()
    expect(tab.player).to_have_attribute("data-step", "1")
    expect(page.get_by_role("textbox", name="Corpus text")).to_have_value("cocoa cobra")

    # The first page has no name of its own, which could leave a relative address a level too high.
    tab.go_to(str(COURSE[0].title)).settle().button("Share").click()
    expect(page.locator(".st-key-copy-link code")).to_contain_text(f"{home}?")
    assert tab.download("Save a lesson file")


def test_every_page_is_drawn_under_a_path(page, homes, real):
    real("gpt2")
    page.goto(homes["https"].rstrip("/"))
    tab = Tab(page).settle()
    for chapter in COURSE[1:]:
        tab.follow(f"{urlsplit(homes['https']).path}{chapter.address}")
        expect(page.get_by_role("heading", level=1)).to_contain_text(str(chapter.title))
        expect(page.locator(".bpe").first).to_be_visible()


def test_the_line_from_share_works_inside_another_sites_page(page, homes):
    page.goto(f"{homes['https']}train?preset=own")
    _, line = work_and_share(page, page)
    page.goto(homes["course"])
    with page.expect_event("framenavigated") as framed:
        page.evaluate("line => { document.body.innerHTML = line; }", line)
    frame = framed.value
    expect(frame.get_by_role("textbox", name="Corpus text")).to_have_value("cocoa cobra")
    link, _ = work_and_share(page, frame)
    assert link.startswith(f"{homes['https']}train?")
