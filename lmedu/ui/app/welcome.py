"""What the terminal says when the server starts: where the app is, and who else can open it."""

import sys

import streamlit as st

from lmedu.cli.launch import EVERY_ADDRESS, url
from lmedu.ui.kit import qr, server

WHITE_ON_BLACK, USUAL_COLOURS = "\x1b[97;40m", "\x1b[0m"


def lines() -> list[str]:
    host = server.address()
    if not server.is_shared():
        return [f"lmedu is at {url_on(host)} for this computer only. Ctrl-C stops it."]
    if server.is_behind_proxy():
        where = [f"lmedu listens at {url_on(host)}. Share the address of your proxy or service."]
    else:
        where = _invitation(server.room_addresses() if host in EVERY_ADDRESS else [host])
    return [*where, "There is no login: anyone who can reach the app can use it. Ctrl-C stops it."]


def _invitation(addresses: list[str]) -> list[str]:
    if not addresses:
        return [
            f"lmedu is at {url_on('127.0.0.1')}, but no network was found on which students could "
            "reach it. Join the room's network and start again, or give --host an address."
        ]
    invitation = []
    for link in map(url_on, addresses):
        invitation += [*map(_coloured, qr.as_text(link).split("\n")), f"Share this address: {link}"]
    return invitation


def _coloured(line: str) -> str:
    """A light terminal would invert the code. Windows' is dark, and may not know these colours."""
    if sys.stderr.isatty() and sys.platform != "win32":
        return WHITE_ON_BLACK + line + USUAL_COLOURS
    return line


def url_on(host: str) -> str:
    return url(host, st.get_option("server.port"), st.get_option("server.baseUrlPath"))
