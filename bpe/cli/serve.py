"""Starting the app's server: for this machine alone, for a room, or behind a proxy."""

import ipaddress
import os
import re
import socket

import psutil

from bpe.errors import TokenizerError, quoted
from bpe.messages import untranslated
from bpe.ui import addresses
from bpe.ui.folders import app_folder

DEFAULT_PORT = 8501
_EVERYWHERE = "0.0.0.0"
_WEB_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(/[^\s?#]*)?")


def serve(
    port: int | None, address: str | None, url: str | None, *, headless: bool, classroom: bool
) -> None:
    from streamlit.web.cli import main

    address = address or (_EVERYWHERE if classroom else "127.0.0.1")
    port = _free_port(address, port)
    others: list[str] = []
    if url := url or os.environ.get(addresses.PUBLIC):
        _check_url(url)
    elif address == _EVERYWHERE:
        url, *others = [addresses.at(host, port) for host in _network_addresses()]
    else:
        url = addresses.at(address, port)

    if addresses.is_local(url):
        print(f"BPE Lab is at {url}, for this machine alone.")
        if classroom:
            print("If students come through a proxy, give its address with --url.")
    else:
        os.environ[addresses.PUBLIC] = url
        print(f"Share this address with the room: {url}")
    if others:
        print(f"On this machine's other networks: {', '.join(others)}")
    print("Press Ctrl+C to stop.", flush=True)
    options = [f"--server.address={address}", f"--server.port={port}"]
    options.append(f"--server.headless={headless}")
    main(["run", str(app_folder() / "app.py"), *options])


def _check_url(url: str) -> None:
    if not _WEB_ADDRESS.fullmatch(url):
        raise TokenizerError(
            untranslated(
                f"{quoted(url)} is not a web address. Write the one that students open, as in "
                "https://example.edu/bpe-lab."
            )
        )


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
        untranslated(
            f"Cannot serve at {address}, port {port}: {cause}. Give another --port or --address."
        )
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
        raise TokenizerError(
            untranslated("This machine is on no network. Join the room's, and start again.")
        )
    # Addresses from 172 are most often a container's or a virtual machine's own network.
    return sorted(reachable, key=lambda address: address.startswith("172."))
