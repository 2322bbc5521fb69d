"""Every request passes here first: its host name is checked, and a proxy is noticed.

A private server answers to this computer's own names only. Otherwise any web site could point its
name at 127.0.0.1 and then use the app from the owner's browser, which is called DNS rebinding.
"""

import contextlib
import contextvars
from functools import lru_cache
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config
from streamlit.web.server.server_util import is_url_from_allowed_origins
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from lmedu import i18n, limits
from lmedu.cli.console import notice
from lmedu.i18n import _
from lmedu.ui.app import welcome
from lmedu.ui.kit import server

PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
# Browsers open names in .app over https only, so these cannot be pointed at a private server.
COMMUNITY_CLOUD = ".streamlit.app"


class Gate:
    """Starlette middleware. Streamlit alone would answer a refused name with a blank page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else self._answer_to(scope)
        await answer(scope, receive, send)

    def _answer_to(self, scope: Scope) -> ASGIApp:
        headers = MutableHeaders(scope=scope)
        if refused := [host for host in _hosts(headers) if not _is_accepted(host)]:
            if scope["type"] == "websocket":
                return WebSocketClose()
            message = contextvars.copy_context().run(_refusal, refused[0], HTTPConnection(scope))
            return PlainTextResponse(message, status_code=403)
        if not server.is_shared() and _came_through_proxy(headers):
            notice("lmedu: a request came through a proxy, so the shared limits now apply")
            server.note_proxy()
            limit_uploads()
        if scope["type"] == "websocket":
            _check_origin(headers)
        return self.app


def limit_uploads() -> None:
    """An upload box has a limit too, but only the browser checks that one."""
    most = limits.saved_work(server.is_shared()) // limits.MB
    config.set_option("server.maxUploadSize", min(most, st.get_option("server.maxUploadSize")))


def _hosts(headers: Headers) -> list[str]:
    """The Host header, and the one that the browser sent if a proxy has replaced it."""
    forwarded = headers.get("x-forwarded-host", "").partition(",")[0].strip()
    return [headers.get("host", ""), *filter(None, [forwarded])]


def _is_accepted(host: str) -> bool:
    if st.get_option("server.allowedHosts"):
        return is_host_allowed(host)
    name = _name_in(host)
    is_own = limits.is_loopback(name)
    return is_own or name.endswith(COMMUNITY_CLOUD) or server.is_meant_to_be_shared()


def _came_through_proxy(headers: Headers) -> bool:
    has_other_name = not limits.is_loopback(_name_in(headers.get("host", "")))
    return has_other_name or any(name in headers for name in PROXY_HEADERS)


def _check_origin(headers: MutableHeaders) -> None:
    """Streamlit connects a page only if the page's origin is the Host, which a proxy may change."""
    origin = headers.get("origin", "")
    page_host = origin.partition("://")[2]
    if not page_host:
        return
    if _name_in(page_host) in map(_name_in, _hosts(headers)):
        headers["host"] = page_host  # a page cannot set either header on a websocket
    elif not is_url_from_allowed_origins(origin):
        _report_origin(origin)


@lru_cache(maxsize=100)  # a refused page tries again and again
def _report_origin(origin: str) -> None:
    notice(
        f"lmedu: a page at {origin!r} was not allowed to connect. If that is your proxy, start "
        "lmedu with --shared, and let the proxy pass the Host header on."
    )


def _refusal(host: str, request: HTTPConnection) -> str:
    language = request.query_params.get("lang") or request.headers.get("accept-language", "")[:2]
    i18n.language.set(language if language in i18n.LANGUAGES else "en")
    name = _name_in(host)
    if server.is_meant_to_be_shared():
        return _(
            "lmedu does not answer to the name {name}.\n\n"
            "If this is your server, add that name to Streamlit's setting server.allowedHosts.",
            name=name,
        )
    return _(
        "lmedu does not answer to the name {name}, because it was started for one computer only. "
        "On that computer, open {address}.\n\n"
        "To let other people in through a proxy, start it with `lmedu --shared`. With "
        "`streamlit run`, set the environment variable LMEDU_SHARED=1.",
        name=name,
        address=welcome.url_on("127.0.0.1"),
    )


def _name_in(host: str) -> str:
    """A Host header without its port."""
    with contextlib.suppress(ValueError):
        return (urlsplit(f"//{host}").hostname or "").rstrip(".")
    return ""
