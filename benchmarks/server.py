"""The real app on a free port of this machine, for benchmarks and browser tests."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # no other host can be reached
]


class App(NamedTuple):
    url: str
    pid: int


@contextmanager
def running_app(script: str = "app.py", port: int = 0, folder: Path = ROOT) -> Iterator[App]:
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as app:
        try:
            wait_for(port)
            yield App(f"http://127.0.0.1:{port}", app.pid)
        finally:
            app.kill()


def wait_for(port: int) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.1)
    raise TimeoutError(f"The app did not start on port {port}.")
