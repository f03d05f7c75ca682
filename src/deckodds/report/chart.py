"""A result's chart as Vega-Lite, the one form that files, notebooks and the page all draw."""

from itertools import pairwise
from typing import Any, TypeAlias

from deckodds.core.result import Result
from deckodds.report.points import Points, points_of

Spec: TypeAlias = dict[str, Any]

_SCHEMA = "https://vega.github.io/schema/vega-lite/v6.json"
# Okabe and Ito's palette, which colour-blind readers can tell apart, without its faint yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#777777")
_DASHES = ([1, 0], [7, 3], [2, 3], [9, 3, 2, 3])
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross")
_WIDTH, _HEIGHT, _BAR = 560, 300, 24
_MOST_MARKERS = 40
_LETTER = 6.5

# No colour of text or ground is set, so that a page can give its own for light and dark.
_STYLE = {
    "view": {"stroke": None},
    "title": {"anchor": "start", "fontSize": 16, "subtitleFontSize": 12, "subtitlePadding": 6},
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelPadding": 4,
        "gridOpacity": 0.6,
    },
    "legend": {"orient": "bottom", "labelFontSize": 12, "labelLimit": 260, "columnPadding": 16},
}


def chart_spec(result: Result, index: int = 0) -> Spec:
    """The specification of `result.charts[index]`, with its data inside it."""
    points = points_of(result, index)
    title: Spec = {"text": points.title, "offset": 18}
    if points.remarks:
        title["subtitle"] = points.remarks
    return {
        "$schema": _SCHEMA,
        "title": title,
        "width": _WIDTH,
        "height": len(points.values) * _BAR + 16 if points.layout == "bars" else _HEIGHT,
        "layer": _layers(points),
        "data": {"values": points.values},
        "config": _STYLE,
        "padding": 14,
    }


def sheet_spec(result: Result) -> Spec:
    """Every chart of a result, one above another."""
    first, *others = (chart_spec(result, n) for n in range(max(1, len(result.charts))))
    if not others:
        return first
    shared = {key: first[key] for key in ("$schema", "config", "padding")}
    parts = [{key: spec[key] for key in spec if key not in shared} for spec in (first, *others)]
    apart = dict.fromkeys(("color", "shape", "strokeDash", "xOffset", "yOffset"), "independent")
    return shared | {"vconcat": parts, "spacing": 40, "resolve": {"scale": apart}}


def _layers(points: Points) -> list[Spec]:
    along, up = ("y", "x") if points.layout == "bars" else ("x", "y")
    place = {along: _place_axis(points)}
    if points.grouped and points.layout in ("bars", "columns"):
        place[f"{along}Offset"] = _field("series", "nominal", scale={"domain": points.series})
    amount = _amount_axis(points)
    # Left to itself Vega-Lite would describe marks by an expression made from our titles.
    told = {"tooltip": _field("tip", "nominal"), "description": _field("tip", "nominal")}
    colour = _by_series(
        points, tuple(COLOURS[n % len(COLOURS)] for n, _ in points.looks) or COLOURS
    )
    drawn = place | told | {up: amount, "color": colour}
    if points.layout == "line":
        layers = _lines(points, drawn)
    elif points.layout == "spikes":
        opacity = 0.6 if points.grouped else 1
        layers = [_layer("rule", drawn | {"y2": {"datum": 0}}, strokeWidth=2, opacity=opacity)]
    else:
        layers = [_layer("bar", drawn, cornerRadiusEnd=2)]
    if any("low" in value for value in points.values):
        ends = place | {up: amount | {"field": "low"}, f"{up}2": {"field": "high"}}
        where = "isValid(datum.low)"
        if points.layout == "line":
            ends["color"] = colour
            layers.insert(0, _layer("area", ends, where, opacity=0.25, aria=False))
        else:
            layers.append(_layer("rule", ends, where, strokeWidth=2, color="#999999", aria=False))
    return layers + _labels(points, place, up, amount)


def _lines(points: Points, drawn: Spec) -> list[Spec]:
    """Dashes and markers serve where colour fails, and let a line show through one on top."""
    chosen = tuple(_DASHES[2 if dotted else 0] for _, dotted in points.looks)
    dashes = _by_series(points, chosen or _DASHES)
    markers = []
    if not chosen and len(points.places) <= _MOST_MARKERS:
        dashes["legend"] = None
        shape = _by_series(points, _SHAPES, symbolStrokeWidth=0)
        markers = [_layer("point", drawn | {"shape": shape}, filled=True, size=55, opacity=1)]
    line = _layer("line", drawn | {"strokeDash": dashes}, strokeWidth=2, strokeJoin="round")
    return [line, *markers]


def _labels(points: Points, place: Spec, up: str, amount: Spec) -> list[Spec]:
    """Each figure beside its mark, where there is room for it."""
    if points.layout == "spikes":
        return []
    style: Spec = {"align": "left", "dx": 5}
    if points.layout != "bars":
        longest = max(len(value["shown"]) for value in points.values)
        needed = round(_slots(points) * len(points.series) * (longest * _LETTER + 2))
        if points.layout == "line" and (needed > _WIDTH or points.grouped):
            return _end_labels(points, place, amount)
        if needed > _WIDTH:
            return []
        # A page may draw the chart narrower than we do.
        room = {"expr": f"width && width < {needed} ? 0 : 1"}
        style = {"baseline": "bottom", "dy": -4, "opacity": room}
        if points.layout == "line":
            # Most of our lines rise, and would run through a label straight above.
            style |= {"dx": -8, "dy": -8}
    # A bar that points down is labelled at zero, and a line's point where it is.
    floor = "datum.y" if points.layout == "line" else "0"
    shown = place | {up: amount | {"field": "end"}, "text": _field("shown", "nominal")}
    labels = _layer("text", shown, "isValid(datum.y)", fontSize=11, aria=False, **style)
    end = f"max({floor}, datum.y, datum.high || datum.y)"
    labels["transform"].append({"calculate": end, "as": "end"})
    return [labels]


def _slots(points: Points) -> float:
    """How many labels would lie along the axis, if all were as close as the closest two."""
    if points.layout != "line" or len(points.places) < 2:
        return len(points.places)
    places = sorted(set(points.places))
    gaps = [right - left for left, right in pairwise(places)]
    return float(1 + sum(gaps) / min(gaps))


def _end_labels(points: Points, place: Spec, amount: Spec) -> list[Spec]:
    """The last figure of each line, unless two would collide."""
    last = max(points.places)
    drawn = [value for value in points.values if value["y"] is not None]
    ends = sorted({value["y"] for value in drawn if value["x"] == last})
    top = amount["scale"].get("domain", [0, max(abs(value["y"]) for value in drawn)])[1]
    if any(higher - lower < top / 14 for lower, higher in pairwise(ends)):
        return []
    shown = place | {"y": amount, "text": _field("shown", "nominal")}
    where = f"isValid(datum.y) && datum.x == {last!r}"
    return [_layer("text", shown, where, fontSize=11, aria=False, align="left", dx=8)]


def _layer(mark: str, encoding: Spec, where: str | None = None, **style: Any) -> Spec:
    layer: Spec = {"mark": {"type": mark, **style}, "encoding": encoding}
    if where:
        layer["transform"] = [{"filter": where}]
    return layer


def _field(name: str, kind: str, **more: Any) -> Spec:
    return {"field": name, "type": kind, **more}


def _by_series(points: Points, looks: tuple[Any, ...], **key: Any) -> Spec:
    scale = {"domain": points.series, "range": list(looks)}
    legend = {"title": None, "columns": 3, "symbolOpacity": 1, **key} if points.grouped else None
    return _field("series", "nominal", scale=scale, legend=legend)


def _place_axis(points: Points) -> Spec:
    axis: Spec = {"title": points.x_label or None, "grid": False}
    if points.layout in ("bars", "columns"):
        axis |= {"ticks": False, "labelAngle": 0, "labelLimit": 170, "labelPadding": 6}
        axis["labelOverlap"] = points.layout == "columns"
        scale = {"domain": points.places, "paddingInner": 0.2, "paddingOuter": 0.15}
        return _field("x", "ordinal", axis=axis, scale=scale)
    low, high = min(points.places), max(points.places)
    if points.x_share:
        axis |= {"format": "%", "tickCount": 6}
    elif all(x == int(x) for x in points.places):
        axis |= {"format": ",d", "tickMinStep": 1}
        if high - low <= 15:
            axis["values"] = list(range(int(low), int(high) + 1))
    scale = {"zero": False, "nice": False, "padding": 22}
    return _field("x", "quantitative", axis=axis, scale=scale)


def _amount_axis(points: Points) -> Spec:
    """Always from zero, so that a small gap between two decks looks small."""
    amounts = [
        value[key]
        for value in points.values
        for key in ("y", "low", "high")
        if value.get(key) is not None
    ]
    top = max(map(abs, amounts))
    axis: Spec = {"title": points.y_label, "tickCount": 5, "domain": False}
    scale: Spec = {"zero": True}
    if points.y_share:
        axis["format"] = "%"
        alone = len(points.values) == len(points.series)
        if min(amounts) >= 0 and (top > 0.6 or top < 1e-300 or alone):
            scale = {"domain": [0, 1]}
        elif top < 1e-6:
            axis["labelExpr"] = "datum.value ? format(datum.value * 100, '.2~e') + '%' : '0%'"
    elif all(amount == int(amount) for amount in amounts) and top < 1e12:
        axis |= {"format": ",d", "tickMinStep": 1, "tickCount": min(5, max(1, int(top)))}
    stack = {"stack": None} if points.layout in ("bars", "columns") else {}
    return _field("y", "quantitative", axis=axis, scale=scale, **stack)
