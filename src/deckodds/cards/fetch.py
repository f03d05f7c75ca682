"""Downloads a game's public bulk file. Only `deckodds cards fetch` comes here."""

import tempfile
import time
from datetime import date
from pathlib import Path

import httpx

from deckodds.cards.bulk import Added, add_file
from deckodds.cards.places import Progress
from deckodds.cards.services import HEADERS
from deckodds.core.errors import InputError, LimitError

URLS = {
    "hearthstone": "https://api.hearthstonejson.com/v1/latest/enUS/cards.json",
    "magic": "https://api.scryfall.com/bulk-data/oracle-cards",
    "pokemon": "https://github.com/PokemonTCG/pokemon-tcg-data/archive/refs/heads/master.zip",
    "yugioh": "https://db.ygoprodeck.com/api/v7/cardinfo.php",
}
# Scryfall allows ten requests a second and YGOPRODeck twenty. We send two at most, and never retry.
_PAUSE_SECONDS = 0.1
MOST_BYTES = 2_000_000_000
_BY_HAND = "or download the file yourself and run `deckodds cards add FILE`"


def fetch(game: str, progress: Progress = None) -> Added:
    url = URLS[game]
    try:
        with (
            tempfile.TemporaryDirectory(prefix="deckodds-") as folder,
            httpx.Client(headers=HEADERS, follow_redirects=True, timeout=60) as client,
        ):
            if game == "magic":
                url = _scryfall_file(client, url)
                time.sleep(_PAUSE_SECONDS)
            file = Path(folder) / "cards"
            _download(client, url, file, progress)
            return add_file(file, progress, name=f"download of {date.today()}", game=game)
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        wait = "you are asked to slow down: wait an hour" if status == 429 else "try again later"
        raise InputError(
            f"{url} answered {status} {error.response.reason_phrase}", f"{wait}, {_BY_HAND}"
        ) from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise InputError(
            f"cannot download {url}: {error or type(error).__name__}",
            f"check your connection, {_BY_HAND}",
        ) from None


def _scryfall_file(client: httpx.Client, url: str) -> str:
    """Scryfall's file has a new address every day."""
    try:
        about = client.get(url).raise_for_status().json()
        file = about.get("jsonl_download_uri") or about["download_uri"]
        if httpx.URL(file).scheme == httpx.URL(url).scheme:
            return str(file)
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise InputError(f"{url} did not say where its file is", f"try again later, {_BY_HAND}")


def _download(client: httpx.Client, url: str, path: Path, progress: Progress) -> None:
    with client.stream("GET", url) as response, open(path, "wb") as file:
        length = response.raise_for_status().headers.get("Content-Length", "")
        for chunk in response.iter_bytes():
            file.write(chunk)
            if file.tell() > MOST_BYTES:
                raise LimitError(f"{url} is larger than the limit of {MOST_BYTES:,} bytes")
            if progress:
                progress(response.num_bytes_downloaded, int(length) if length.isdecimal() else 0)
