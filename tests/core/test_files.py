import io

import pytest

from deckodds import InputError
from deckodds.core.files import read_stream, write_file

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


@pytest.mark.parametrize("end", ["", "s"])  # An even number of bytes can pass for UTF-16.
@pytest.mark.parametrize(
    ("text", "line"), [("4 Bolt\n4 Opt\0\n52 Island", 2), ("4 Bolt\0", 1), ("4 A\n4 B\n\0\0\0", 3)]
)
def test_a_stray_nul_byte_is_named(text, line, end):
    with pytest.raises(InputError, match=f"line {line} has a NUL byte"):
        read((text + end).encode())


def test_a_write_that_fails_leaves_the_earlier_file(tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "chart.svg"
    path.write_bytes(b"earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot write"):
            write_file(path, bytes(1000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_a_file_is_written_through_its_link_and_keeps_its_permissions(tmp_path):
    path, link = tmp_path / "chart.svg", tmp_path / "link.svg"
    path.touch(0o600)
    link.symlink_to(path)
    write_file(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
