import pytest

from recipe_search.text.durations import parse_minutes

SPELLINGS = {
    75: [
        "75", "PT1H15M", "PT0H75M", "1 hour 15 minutes", "1 hr 15 min", "1h15", "1h 15m", "1:15",
        "01:15:00", "1¼ hours", "1 1/4 hrs", "1,25 h", "1 Std. 15 Min.", "P0Y0M0DT1H15M0.000S", "PT4500S",
        "75.0", "75,0", "about 75 mins", "60-75 min", "1 hour to 1 hour 15 minutes",
        "1 hour and 15 minutes", "0 days 01:15:00", "Prep: 15 min, cook: 1 hr",
        "Prep 15 min, cook 1 hr, total 75 min", "1 hr 15 min (plus 2 h cooling)",
    ],
    30: [
        "half an hour", "½ hour", "1/2 hr", "30'", "30-minute", "20 to 30 minutes", ".5 hours",
    ],
    90: [
        "an hour and a half", "one and a half hours", "1-1/2 hours", "1.5 hours", "1–1½ hours",
    ],
    1440: [
        "1 day", "P1D", "1,440", "1.440 min", "24 hours",
    ],
    None: [
        "", "0", "PT0M", "P", "overnight", "-5", "2147483647", "4 servings", "2024-01-05", "45:00", "1/0 h",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "minutes"), [(t, m) for m, texts in SPELLINGS.items() for t in texts])
def test_spellings(text, minutes):
    assert parse_minutes(text) == minutes
