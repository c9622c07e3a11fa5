import json
import re

import gradio as gr
import pytest

from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart, scatter_chart
from recipe_search.ui.tabs import study as study_tab

MARKUP = '"><img src=x>'


@pytest.fixture
def report():
    return json.loads(study_tab.SHIPPED.read_text(encoding="utf-8"))


@pytest.fixture
def sizes():
    return json.loads(study_tab.SHIPPED_SIZES.read_text(encoding="utf-8"))


@pytest.fixture
def show(tmp_path):
    def show(content):
        path = tmp_path / "mine.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return study_tab.show(str(path))

    return show


def test_the_shipped_winner_beats_the_majority_by_more_than_its_interval(report):
    assert (len(report["configurations"]), report["data"]["folds"]) == (22, 5)
    for part in ("validation", "held_out"):
        winner, majority = (report[k][0][part]["balanced_accuracy"] for k in ("configurations", "baselines"))
        assert winner["mean"] - majority["mean"] > winner["high"] - winner["low"]


def test_the_tab_starts_on_the_shipped_report_and_adds_no_endpoint(report, sizes):
    with gr.Blocks(analytics_enabled=False) as app, gr.Tab("Study"):
        study_tab.build()
    [page] = (block.value for block in app.blocks.values() if isinstance(block, gr.HTML))
    assert all(row["name"] in page for row in report["configurations"] + report["baselines"])
    assert page.count("<li>") == len(report["findings"]) + len(sizes["findings"])
    assert page.index("Does size help") < page.index("BERT Base") < page.index("Which differences")
    assert not app.get_api_info()["named_endpoints"]


def test_every_text_in_a_users_report_stays_text(report, sizes, show):
    def marked(value, key=None):
        if isinstance(value, dict):
            return {name: marked(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [marked(item) for item in value]
        return (
            MARKUP if isinstance(value, str) and key not in ("rank_by", "metric", "rule", "kind") else value
        )

    for page in (show(marked(report)), show(marked(sizes))):
        assert "<img" not in page and "&lt;img" in page and "rs-error" not in page


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[1, 2]", b"{}", b"[" * 10_000], ids=range(5))
def test_another_kind_of_file_gets_a_clear_error(show, content):
    assert "mine.json is not a study report" in show(content)


@pytest.mark.parametrize("field, value", [("format", 2), ("configurations", []), ("rank_by", MARKUP)])
def test_the_error_names_the_wrong_field(report, show, field, value):
    assert f"({field}: " in show(report | {field: value})


@pytest.mark.parametrize("value", [float("nan"), 1e308, "high"])
def test_a_score_that_cannot_be_drawn_is_refused(report, show, value):
    report["configurations"][0]["validation"]["balanced_accuracy"]["low"] = value
    assert "configurations.0.validation.balanced_accuracy.low" in show(report)


def test_an_oversized_file_is_refused(show):
    assert "over 5 MB" in show(b" " * (study_tab.REPORT_BYTES + 1))


def test_points_land_where_the_axes_say():
    chart = scatter_chart("t", [Series("s", [(0, 0.5), (5, 0.6), (10, 1.0)])], "x", "y")
    spots = re.findall(r'cx="([\d.]+)%" cy="([\d.]+)%"', chart)[:3]
    assert spots == [("0.00", "100.00"), ("50.00", "80.00"), ("100.00", "0.00")]


def test_an_interval_spans_its_ends():
    chart = interval_chart("t", [Interval("a", 0.7, 0.6, 0.8), Interval("b", 0.75, 0.5, 1.0)])
    assert 'x1="20.00%" y1="50%" x2="60.00%"' in chart


@pytest.mark.parametrize("points", [[], [(1, 0.5)], [(1, 0), (2, 0)], [(1, float("nan")), (2, 0.3)]])
def test_charts_survive_flat_or_missing_data(points):
    assert "nan" not in line_chart("t", [Series("s", points)], "x", "y")
