"""What every request passes first: who may ask, how much, and whether they are still there."""

import asyncio
import json
import re
from collections.abc import Mapping
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckodds.commands.json import REQUEST_BYTES, TOO_LARGE
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.report.data import error_data

# Vega sets inline styles and saves pictures through data: and blob: addresses. It must be run with
# its expression interpreter (`ast: true`), since nothing may be evaluated.
_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")


def error_response(
    error: DeckOddsError, status: int, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(json.dumps(error_data(error)), status, headers, "application/json")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """`host` is what the server was told to listen on."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if refusal := self._refusal(Headers(scope=scope)):
            return await error_response(refusal, 403)(scope, receive, send_guarded)
        body = bytearray()
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > REQUEST_BYTES:
                error = LimitError(TOO_LARGE)
                return await error_response(error, 413)(scope, receive, send_guarded)
        return await self._while_connected(scope, bytes(body), receive, send_guarded)

    def _refusal(self, headers: Headers) -> InputError | None:
        host = headers.get("host", "").lower()
        found = _HOST.fullmatch(host)
        if not found or not self._answers_to(found[1] or found[2]):
            return InputError(
                "this server does not answer to that Host",
                "use the address that it printed, or start it with that name as --host",
            )
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return InputError(
                "this server does not answer pages of other sites", "ask from your site's server"
            )
        return None

    def _answers_to(self, name: str) -> bool:
        """Any site can point a name of its own at this machine, but not a bare address."""
        if is_loopback(name) or name == self._host:
            return True
        try:
            ip_address(name)
        except ValueError:
            return False
        return not is_loopback(self._host)

    async def _while_connected(
        self, scope: Scope, body: bytes, receive: Receive, send: Send
    ) -> None:
        """Run the application, and cancel it if the client leaves before its answer begins."""
        unread: list[Message] = [{"type": "http.request", "body": body}]
        answering = False

        async def replay() -> Message:
            return unread.pop() if unread else await asyncio.shield(left)

        async def answer(message: Message) -> None:
            nonlocal answering
            answering = True
            await send(message)

        left = asyncio.ensure_future(receive())
        work = asyncio.ensure_future(self._app(scope, replay, answer))
        try:
            await asyncio.wait([left, work], return_when=asyncio.FIRST_COMPLETED)
            if answering or work.done():
                await work
        finally:
            left.cancel()
            work.cancel()
