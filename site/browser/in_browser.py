"""What Python needs in order to answer the page's calls inside a browser. worker.js starts it."""

import json
import signal
import sys
import traceback
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

from deckodds.cards import services
from deckodds.commands.json import Fault
from deckodds.page.calls import call
from deckodds.report.data import error_data


class Cancelled(BaseException):
    """The page no longer wants this answer."""


class LibraryInstaller:
    """Unpacks a library when it is first imported, and leaves importing it to Python."""

    def __init__(self, zips: dict[str, str]) -> None:
        self._zips = zips

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        packed = self._zips.get(name)
        if packed and Path(packed).exists():
            with zipfile.ZipFile(packed) as archive:
                archive.extractall(Path(__file__).parent)
            Path(packed).unlink()
            sys.path_importer_cache.clear()


def start(
    zips: dict[str, str], is_cancelled: Callable[[], bool], request: Callable[..., Any]
) -> None:
    """`zips` names the file that holds each module still to come. Reading one downloads it."""

    def send(
        method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, bytes]:
        # A browser names itself.
        allowed = {name: value for name, value in headers.items() if name != "User-Agent"}
        response = request(url, method, json.dumps(allowed), body and body.decode())
        if not response.status:
            raise OSError("the browser got no answer")
        return response.status, response.bytes.to_bytes()

    def interrupt(number: int, frame: FrameType | None) -> None:
        running = [each.f_code for each, _ in traceback.walk_stack(frame)]
        # A library that is stopped halfway through its import cannot be imported again.
        importing = any(code.co_name == "_find_and_load" for code in running)
        if call.__code__ in running and not importing and is_cancelled():
            raise Cancelled

    services.send = send
    signal.signal(signal.SIGINT, interrupt)
    sys.meta_path.insert(0, LibraryInstaller(zips))


def reply(route: str, body: str) -> str:
    try:
        return call(route, body)
    except Cancelled:
        return "{}"
    except Exception as error:
        traceback.print_exc()
        return json.dumps(error_data(Fault.of(error)))
