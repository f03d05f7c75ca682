import io

import pytest

from deckodds import InputError
from deckodds.core.files import read_stream

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["2 Séance\n", "4 Lim-Dûl’s Vault\n2 Æther Vial\n", "4 Bolt\n" * 3000 + "1 Dandân\n"]
# A guess by how much a text looks like a language takes these for other encodings.
ODD = ["4 Пират\n2 Éclair", "2 ééééé àààà\n", "4 稲妻\n20 山\n", "4 Nidoran♀\n2 Pikachu ★\n"]


def read(data):
    return read_stream(io.BytesIO(data), "deck.txt")


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_text_reads_as_it_was_saved(encoding):
    for text in WESTERN if encoding == "cp1252" else WESTERN + ODD:
        assert read(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04abcd", b"4 Bolt\x81\n"]
)
def test_what_is_no_text_is_refused(data):
    with pytest.raises(InputError, match="not a text file"):
        read(data)
