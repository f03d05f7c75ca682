"""A result's charts as a file (SVG, PNG, PDF, or HTML that needs nothing else) or in a notebook."""

import html
import json
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path

from deckodds.core.errors import InputError
from deckodds.core.files import write_file
from deckodds.core.result import Result
from deckodds.report.cells import safe
from deckodds.report.chart import sheet_spec
from deckodds.report.points import brief
from deckodds.report.text import as_text

KINDS = ("svg", "png", "pdf", "html")

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>#chart svg {{ max-width: 100%; height: auto }}</style>
</head>
<body>
<div id="chart"></div>
<script>{library}</script>
<script>vegaEmbed("#chart", {spec}, {{renderer: "svg", actions: false, ast: true}})</script>
</body>
</html>
"""


def need_app(purpose: str, *modules: str) -> None:
    """Refuse if these libraries of the `app` extra are missing, as in a plain install."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(
            f"{purpose} needs the app extra ({', '.join(missing)})",
            'in your clone of deckodds, run: pip install ".[app]"',
        )


def check_plot(path: Path) -> str:
    """The kind of file to write. Called before a question too, which may take long."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError(
            f'cannot tell what kind of picture "{path}" is',
            "end its name with .svg, .png, .pdf or .html",
        )
    need_app("a chart", "vl_convert")
    return kind


def save_plot(result: Result, path: Path) -> None:
    write_file(path, picture(result, check_plot(path)))


def picture(result: Result, kind: str) -> bytes:
    import vl_convert

    spec = sheet_spec(result)
    if kind == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    if kind == "png":
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])
    if kind == "pdf":
        return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    # vl-convert's own page would let a card named </script> out of its string.
    return _PAGE.format(
        title=html.escape(brief(result.title)),
        library=vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"),
        spec=json.dumps(spec).replace("<", "\\u003c"),
    ).encode()


def mime_bundle(result: Result) -> dict[str, str]:
    """What a notebook shows: the charts above the text."""
    # A notebook has no flag to ask for the rest with.
    text = as_text(result, details=True)
    try:
        need_app("A chart", "vl_convert")
    except InputError as error:
        return {"text/plain": f"{text}\n{error}"}
    # A picture, unlike a script, shows in every notebook, offline and once published.
    svg = picture(result, "svg")
    image = (
        f'<img alt="Chart: {html.escape(safe(result.title))}" '
        f'src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'
    )
    return {
        "text/plain": text,
        "text/html": f"{image}<pre>{html.escape(text)}</pre>",
        "image/svg+xml": svg.decode(),
    }
