import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

AMOUNTS = {
    "us": "Total $10,686.25 due",
    "de": "Summe 10.686,25 € offen",
    "fr": "Total 10\u202f686,25 € TTC",
    "ch": "Betrag CHF 10'686.25",
    "bare": "sum 10686.25",
    "glued": "sum 10686,25EUR",
}
DAYS = {
    "iso": "on 2024-03-15 at noon",
    "stamp": "at 2024-03-15T10:30:00",
    "dots": "am 15.03.2024 fällig",
    "slashes": "due 3/15/24",
    "american": "on March 15th, 2024",
    "german": "am 15. März 2024",
    "spanish": "el 15 de marzo de 2024",
    "airline": "departs 15MAR24",
    "chinese": "于2024年3月15日",
    "compact": "export 20240315",
}
CODES = {"spaced": "IBAN GB29 NWBK 6016 1331 9268 19", "joined": "IBAN GB29NWBK60161331926819"}
OTHERS = {
    "small": "costs 9,90 now",
    "larger": "costs 19,90 now",
    "tail": "costs 686.25 now",
    "sheet": "rent\t1234.5",
    "bill": "rent 1,234.50",
    "lakh": "price 12,34,567",
    "invoice": "number INV0048213, order RE2023-0042",
    "near": "numbers 148213 and 482130 and 482.13",
    "phone": "call +49 30 123 45 678",
    "april": "am 03.04.2024",
    "either": "on 03/04/2024",
    "next-day": "on 16.03.2024 and 15.03.2023",
    "plane": "an A320 landed",
    "round": "paid 10,000.00",
    "cpp": "written in C++11",
    "sharp": "written in C#.",
    "vitamin": "vitamin C, k-means++ and page.html#c",
    "scan_006319": "nothing much",
}


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of({f"{name}.txt": text for name, text in (AMOUNTS | DAYS | CODES | OTHERS).items()})


def found(searcher, query):
    return {path.removesuffix(".txt") for path in searcher.matching(query)}


@pytest.mark.parametrize(
    ("queries", "names"),
    [
        (["10686.25", "10686,25", "$10,686.25", "10.686,25€", "10 686,25", "10'686.25"], AMOUNTS),
        (["2024-03-15", "15.3.2024", "03/15/2024", "15 March 2024", "mar 15, 2024", "20240315"], DAYS),
        (["GB29NWBK60161331926819", "GB29 NWBK 6016 1331 9268 19", "gb29-nwbk60-161331926819"], CODES),
        (["9,90", "9.90"], ["small"]),
        (["686.25"], ["tail", "fr"]),  # after a space, 10 may as well be a quantity
        (["1234.50", "1.234,5"], ["sheet", "bill"]),
        (["1234567"], ["lakh"]),
        (["0048213", "48213", "INV-0048213", "INV 0048213", "inv", "2023-0042"], ["invoice"]),
        (["*48213"], ["invoice", "near"]),
        (["3012345678", "30 12345678", "+49-30-12345678"], ["phone"]),
        (["6319"], ["scan_006319"]),
        (["2024-03-04"], ["either"]),
        (["3 April 2024"], ["april", "either"]),
        (["A-320", "a320", "320"], ["plane"]),
        (["1000000", "8213", "X-2024-03-15-7"], []),
        (['"10686.25"'], ["bare"]),
        (["sum -10,686.25"], []),
        (["C++", "c++11"], ["cpp"]),
        (["C#"], ["sharp"]),
        (["C", "k-means"], ["vitamin"]),
    ],
)
def test_spellings(searcher, queries, names):
    assert {query: found(searcher, query) for query in queries} == dict.fromkeys(queries, set(names))  # noqa: RUF024


@pytest.mark.parametrize(
    ("query", "name", "marked"),
    [
        ("10686.25", "us", "10,686.25"),
        ("2024-03-15", "german", "15. März 2024"),
        ("2024-03-15", "chinese", "2024年3月15"),
        ("GB29NWBK60161331926819", "spaced", "GB29 NWBK 6016 1331 9268 19"),
        ("48213", "invoice", "INV0048213"),
        ("C#", "sharp", "C#"),
        ("C++", "cpp", "C++11"),
    ],
)
def test_the_documents_own_spelling_is_marked(searcher, query, name, marked):
    (hit,) = [hit for hit in searcher.search(query, 20).hits if hit.path == f"{name}.txt"]
    assert [hit.snippet[start:end] for start, end in hit.highlights] == [marked]


def test_a_code_is_found_while_it_is_typed(searcher):
    code = "GB29NWBK60161331926819"
    for end in range(1, len(code) + 1):
        assert {"spaced.txt", "joined.txt"} <= {h.path for h in searcher.search(code[:end], 50, True).hits}, (
            end
        )


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.sets(st.integers(1, 21), max_size=6))
def test_a_code_is_found_however_the_query_groups_it(searcher, cuts):
    query = "".join("-" * (at in cuts) + letter for at, letter in enumerate("GB29NWBK60161331926819"))
    assert found(searcher, query) == set(CODES)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.dates(datetime.date(2024, 1, 1), datetime.date(2024, 12, 31)))
def test_no_other_day_finds_them(searcher, day):
    assert bool(found(searcher, day.isoformat()) & set(DAYS)) == (day == datetime.date(2024, 3, 15))
