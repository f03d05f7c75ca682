import json
import re
import sys
from fractions import Fraction
from math import comb
from xml.etree import ElementTree

import altair
import pytest

import deckodds
from deckodds.core.chart import Chart
from deckodds.core.number import Number, exactly
from deckodds.core.result import Column, Result, Table
from deckodds.report.chart import chart_spec
from deckodds.report.picture import picture

NAMES = ["</script><img src=x>", "a'b\"c\\", "constructor", "__proto__", "datum.x[0]"]


def made(kind, rows, headings=("Chance",), title="Title"):
    columns = [Column("x", "Turn"), *(Column(f"y.{n}", text) for n, text in enumerate(headings))]
    chart = Chart(title, kind, "table", "x", tuple(column.key for column in columns[1:]))
    answer = exactly(Fraction(1, 2), label="Answer")
    return Result(title, answer, tables={"table": Table.of("", columns, rows)}, charts=(chart,))


def sampled(value, bound=None):
    spread = {"low": value - 0.05, "high": value + 0.05, "trials": 400, "seed": 1}
    return Number(value, None, "simulated", bound=bound, **spread)


def texts(result):
    """What the drawn picture says, which also shows that it is well-formed."""
    svg = ElementTree.fromstring(picture(result, "svg"))
    return [node.text for node in svg.iter() if node.tag.endswith(("text", "tspan")) and node.text]


def test_a_chart_holds_the_chances_and_says_what_they_are():
    result = deckodds.odds("2 Wolf", "Wolf", size=30, seen="1-10")
    drawn = [(point["x"], point["y"]) for point in chart_spec(result)["data"]["values"]]
    assert drawn == [(n, pytest.approx(1 - comb(28, n) / comb(30, n))) for n in range(1, 11)]
    # 1 - (20 * 19) / (30 * 29) is 49/87. The second chart is the count's.
    labels = {"Wolf", "Cards seen", "Chance", "0%", "56.32%", "Count of Wolf in 10 cards"}
    assert labels <= set(texts(result))


SHAPES = {
    "one row": made("line", [(4, exactly(Fraction(1, 8)))]),
    "a gap": made("line", [(1, None), (2, exactly(0)), (3, exactly(0))]),
    "no rows": made("line", []),
    "no chart": Result("Title", exactly(7, "count", "cards", "Answer")),
    "lines": made("line", [(n, sampled(n / 9), sampled(n / 20)) for n in range(1, 8)], "AB"),
    "columns": made("bar", [(n, sampled(n / 9), sampled(n / 20)) for n in range(1, 4)], "AB"),
    "spikes": made("bar", [(1, 5), (1000, 2)]),
    "rates": made("line", [(exactly(Fraction(n, 10)), n) for n in range(9)]),
    "losses": made("bar", [("Win", exactly(3, "mean")), ("Loss", exactly(-2, "mean"))]),
    "tiny": made("line", [(n, exactly(Fraction(n, 10**40))) for n in range(5)]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_table_is_valid_vega_lite_and_draws(shape):
    altair.LayerChart.from_dict(chart_spec(SHAPES[shape]), validate=True)
    labels = texts(SHAPES[shape])
    assert "Title" in labels
    assert not any(re.search("NaN|undefined|null", text) for text in labels)


def test_a_number_that_is_not_exact_says_so():
    rows = [(n, exactly(Fraction(n, 4)), sampled(n / 4, "lower")) for n in (1, 2)]
    spec = chart_spec(made("line", rows, ("None", "Best")))
    assert spec["title"]["subtitle"][1:] == [
        "Best: simulated, with 95% intervals",
        "Best: lower bounds; the true figures may be higher",
    ]
    assert [point.get("high") for point in spec["data"]["values"]] == [None, None, 0.3, 0.55]
    assert spec["layer"][0]["mark"]["type"] == "area"


def test_one_row_of_several_series_is_a_named_bar_each():
    spec = chart_spec(made("line", [(5, 1, 2)], ("None", "Best")))
    assert [(p["x"], p["y"]) for p in spec["data"]["values"]] == [("None", 1), ("Best", 2)]
    assert spec["layer"][0]["encoding"]["y"]["axis"]["title"] == "Turn 5"


def test_a_cost_that_no_card_has_keeps_its_place():
    spec = chart_spec(deckodds.deck("4 (1) Ant, 2 (4) Bear"))
    assert spec["layer"][0]["encoding"]["x"]["scale"]["domain"] == ["1", "2", "3", "4"]


def test_ten_thousand_rows_are_thinned_without_losing_a_peak():
    rows = [(n, 9 if n == 4321 else 1) for n in range(10_000)]
    points = chart_spec(made("line", rows))["data"]["values"]
    assert len(points) < 1100
    assert {(0, 1), (4321, 9), (9999, 1)} <= {(point["x"], point["y"]) for point in points}
    spec = chart_spec(made("bar", [(f"Card {n}", copies) for n, copies in rows]))
    assert "Card 4321" in [point["x"] for point in spec["data"]["values"]]
    assert "Only the 40 highest of 10,000 rows are drawn" in spec["title"]["subtitle"]


def test_names_stay_text():
    rows = [(name, *range(len(NAMES))) for name in [*NAMES, "bell\x07\uffff"]]
    result = made("bar", rows, NAMES, title=NAMES[0])
    labels = texts(result)
    # Each is on the axis and in the legend.
    assert all(labels.count(name) >= 2 for name in NAMES)
    assert "constructor" in texts(deckodds.odds("2 Constructor", "constructor", size=9, seen=1))
    page = picture(result, "html").decode()
    assert "<img src=x" not in page
    assert not re.search(r"<(script|link)[^>]* (src|href)=", page)
    assert json.loads(re.search(r'vegaEmbed\("#chart", (.*), \{renderer', page)[1]) == json.loads(
        json.dumps(chart_spec(result))
    )


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]
)
def test_plot_writes_a_file_beside_the_answer(run, tmp_path, name, start):
    ran = run("odds", "2 A", "A", "--size", 4, "--seen", 1, "--json", "--plot", tmp_path / name)
    assert ran.json["answer"]["exact"] == "1/2"
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_plot_that_cannot_be_written(run, tmp_path, monkeypatch):
    ran = run("games", "--plot", tmp_path / "a.jpg")
    assert (ran.code, ran.out) == (2, "")
    assert ".svg, .png, .pdf or .html" in ran.err
    ran = run("games", "--plot", tmp_path / "missing" / "a.svg")
    assert (ran.code, "hearthstone" in ran.out, "cannot write" in ran.err) == (2, True, True)
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    assert 'pip install ".[app]"' in run("games", "--plot", tmp_path / "a.svg").err


def test_a_notebook_shows_the_chart_and_the_assumptions(monkeypatch):
    result = deckodds.deck("2 <b>Wolf</b>, 1 Bear")
    page = result._repr_mimebundle_()["text/html"]
    assert "data:image/svg+xml" in page
    assert "&lt;b&gt;Wolf" in page
    assert "Assumptions" in page
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    assert list(result._repr_mimebundle_()) == ["text/plain"]
