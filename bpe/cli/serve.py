"""Starting the app's server: for this machine alone, or for a room."""

import ipaddress
import os
import socket

import psutil

from bpe.errors import TokenizerError
from bpe.ui.folders import app_folder

DEFAULT_PORT = 8501
_EVERYWHERE = "0.0.0.0"


def serve(port: int | None, address: str | None, *, headless: bool, classroom: bool) -> None:
    from streamlit.web.cli import main

    from bpe.ui.owner import CLASSROOM

    if classroom:
        os.environ[CLASSROOM] = "1"
    address = address or (_EVERYWHERE if classroom else "127.0.0.1")
    port = _free_port(address, port)
    hosts = _network_addresses() if address == _EVERYWHERE else [address]
    urls = [f"http://{f'[{host}]' if ':' in host else host}:{port}" for host in hosts]
    print(f"{'Share this address with the room' if classroom else 'BPE Lab is at'}: {urls[0]}")
    if urls[1:]:
        print(f"On this machine's other networks: {', '.join(urls[1:])}")
    print("Press Ctrl+C to stop.", flush=True)
    options = {
        "server.address": address,
        "server.port": port,
        "browser.serverAddress": hosts[0],
        "logger.hideWelcomeMessage": "true",  # it would ask an outside host for our address
        **({"server.headless": "true"} if headless else {}),
        **({"client.showErrorDetails": "none"} if classroom else {}),
    }
    main(["run", str(app_folder() / "app.py"), *(f"--{k}={v}" for k, v in options.items())])


def _free_port(address: str, wanted: int | None) -> int:
    """The port that was asked for, or else the first free one from the usual port on."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in [wanted] if wanted else range(DEFAULT_PORT, DEFAULT_PORT + 20):
        try:
            socket.create_server((address, port), family=family).close()
        except (OSError, OverflowError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        else:
            return port
    raise TokenizerError(
        f"Cannot serve at {address}, port {port}: {cause}. Give another --port or --address."
    )


def _network_addresses() -> list[str]:
    """Where others can reach this machine. Home and school networks come first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    reachable = [str(a) for a in found if not a.is_loopback and not a.is_link_local]
    if not reachable:
        raise TokenizerError("This machine is on no network. Join the room's, and start again.")
    # Addresses from 172 are most often a container's or a virtual machine's own network.
    return sorted(reachable, key=lambda address: address.startswith("172."))
