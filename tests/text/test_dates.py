from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.text.dates import MONTH_NAMES, find_dates, month_number, parse_date
from organizer.text.words import normalize


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-15", "2024/3/15", "15.03.2024", "15. 3. 2024", "15.03.24", "15/03/2024", "3/15/2024",
        "15-03-24", "15 March 2024", "15th of March, 2024", "March 15, 2024", "Mar. 15th 2024",
        "15-MAR-24", "15MAR2024", "15. März 2024", "15 mars 2024", "15 de marzo de 2024",
        "15 de março de 2024", "15 maart 2024", "15 marca 2024", "15. března 2024", "15 марта 2024",
        "2024. március 15", "2024年3月15日",
    ],
)  # fmt: skip
def test_a_date_in_any_spelling(written):
    assert parse_date(written) == "2024-03-15"
    [found] = find_dates(text := f"Invoice {written}, page 1")
    assert (text[found.start : found.end], found.iso, found.ambiguous) == (written, "2024-03-15", False)


def test_only_slashes_and_dashes_leave_the_order_open():
    assert [found[2:] for found in find_dates("03/04/2024 03.04.2024 04/04/2024", day_first=False)] == [
        ("2024-03-04", True),
        ("2024-04-03", False),
        ("2024-04-04", False),
    ]


@pytest.mark.parametrize(
    "text", ["31.02.2024", "version 1.2.10", "10.11.12.13", "01.23.45.67.89", "sold out 2020", "A12/03/2024"]
)
def test_figures_that_are_no_date(text):
    assert list(find_dates(text)) == []


def test_months_and_years_are_dates_too():
    assert [parse_date(text) for text in ("Février 2023", "2015", "2015-11", "2015-13", "soon")] == [
        "2023-02", "2015", "2015-11", "", "",
    ]  # fmt: skip


def test_no_name_stands_for_two_months():
    assert all(month_number(name) == month for month, names in enumerate(MONTH_NAMES, 1) for name in names)


@settings(derandomize=True, max_examples=200)
@given(st.text(st.sampled_from("0123٣²./- ,年月MarchÉ\n"), max_size=40))
def test_whatever_is_found_is_a_real_date(text):
    for found in find_dates(normalize(text)):
        assert date.fromisoformat(f"{found.iso}-01"[:10]).year >= 1800
