import os
import socket
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from benchmarks.server import wait_for
from tests import paths


def test_the_wheel_serves_a_classroom_from_outside_the_checkout(open_tab, tmp_path):
    [wheel] = WheelBuilder(str(paths.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--classroom --address 127.0.0.1 --port {port} --headless".split()
    with subprocess.Popen(
        [sys.executable, "-m", "bpe.cli", *flags],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        stdout=subprocess.PIPE,
        text=True,
    ) as app:
        try:
            assert app.stdout.readline().strip().endswith(f"the room: http://127.0.0.1:{port}")
            wait_for(port)
            tab = open_tab(f"http://127.0.0.1:{port}/train?preset=low&step=3")
            expect(tab.player).to_have_attribute("data-step", "3")

            # A visitor names a tokenizer only from the menu: never a path or a repository.
            tab = open_tab(f"http://127.0.0.1:{port}/encode?tokenizer={wheel}")
            expect(tab.page.get_by_test_id("stAlert")).to_contain_text("which is not one of")
        finally:
            app.kill()
