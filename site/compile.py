"""The part of the build that needs the site's own Python, which sees the build's folder as /build.

Compiling a module takes far longer in a browser than loading it. So every module that the page
imports is compiled here, and its bytecode takes the place of its source.
"""

import json
import py_compile
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path

BUILD = Path("/build")
STANDARD, OWN = BUILD / "standard", BUILD / "deckodds"
ROOTS = (STANDARD, OWN, *sorted((BUILD / "libraries").iterdir()))
# These are imported inside functions, so importing all of deckodds does not bring them in.
LATE = ("charset_normalizer", "numpy.fft", "numpy.random", "tomli_w", "encodings.cp437")
# Only the command line needs the first two. FLINT is slow to import, and has little to compile.
LEFT_OUT = ("httpx", "rich", "flint")


def replace_with_bytecode(source: Path) -> Path:
    root = next(root for root in ROOTS if source.is_relative_to(root))
    bytecode = source.with_suffix(".pyc")
    py_compile.compile(
        str(source),
        str(bytecode),
        dfile=str(source.relative_to(root)),
        doraise=True,
        # Nothing reads the standard library's docstrings.
        optimize=2 if root == STANDARD else 0,
        # This keeps the time of the build out of the file.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
    return bytecode


class CompilingFinder:
    """Replaces each module as it is imported, so that none is compiled twice."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        found = PathFinder.find_spec(name, path)
        if not (found and found.origin and found.origin.endswith(".py")):
            return None
        return spec_from_file_location(name, replace_with_bytecode(Path(found.origin)))


def take_standard_library_from_build() -> None:
    """Pyodide started from its own zip file, whose modules are also in the build's folder."""
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    for module in list(sys.modules.values()):
        source = Path((getattr(module, "__file__", None) or "").replace(archive, str(STANDARD)))
        if source.is_relative_to(STANDARD) and source.exists():
            replace_with_bytecode(source)
            if source.name == "__init__.py":
                module.__path__ = [str(source.parent)]
    sys.path[:] = [str(root) for root in ROOTS if root.name not in LEFT_OUT]


def main() -> None:
    take_standard_library_from_build()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), CompilingFinder())
    files = [file.relative_to(OWN).with_suffix("") for file in sorted(OWN.rglob("*.py"))]
    for name in (*(".".join(file.parts).removesuffix(".__init__") for file in files), *LATE):
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            if error.name not in LEFT_OUT:
                raise
    start = import_module("deckodds.page.calls").call("start")
    if "error" in json.loads(start):
        raise RuntimeError(start)
    (BUILD / "start.json").write_text(start)


main()
