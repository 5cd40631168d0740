import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from benchmarks.server import free_port, wait_for
from tests import paths


def test_the_wheel_serves_a_classroom_from_outside_the_checkout(open_tab, tmp_path):
    [wheel] = WheelBuilder(str(paths.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    port = free_port()
    flags = f"--classroom --address 127.0.0.1 --port {port} --headless".split()
    flags += ["--url", "https://example.edu/bpe-lab"]
    with subprocess.Popen(
        [sys.executable, "-m", "bpe.cli", *flags],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        stdout=subprocess.PIPE,
        text=True,
    ) as app:
        try:
            assert app.stdout.readline().strip().endswith("the room: https://example.edu/bpe-lab")
            assert any(" https://example.edu/bpe-lab/?key=" in line for line in app.stdout)
            wait_for(port)
            tab = open_tab(f"http://127.0.0.1:{port}/train?preset=low&step=3")
            expect(tab.player).to_have_attribute("data-step", "3")
            tab.button("Share").click()
            link = tab.page.locator(".st-key-copy-link code")
            expect(link).to_contain_text("https://example.edu/bpe-lab/train?")

            tab = open_tab(f"http://127.0.0.1:{port}/train?lang=pt")
            expect(tab.page.locator("h1")).to_have_text("Treinar")

            # A visitor names a tokenizer only from the menu: never a path or a repository.
            tab = open_tab(f"http://127.0.0.1:{port}/encode?tokenizer={wheel}")
            expect(tab.page.get_by_test_id("stAlert")).to_contain_text("Expected: one of")
        finally:
            app.kill()
