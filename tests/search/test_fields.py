import pytest


def mail(sender, date, subject, body):
    people = f"From: {sender} <a@example.org>\nTo: b@example.org"
    return f"{people}\nDate: {date} 12:00:00 +0000\nSubject: {subject}\n\n{body}\n"


FILES = {
    "clocks.eml": mail("Leslie Lamport", "3 Jul 1978", "Time and clocks", "On the ordering of events."),
    "cites.eml": mail("Nancy Lynch", "15 Mar 2024", "Reading", "Lamport 1978, and Lamport 1978 on clocks."),
    "old/later.eml": mail("Leslie Lamport", "1 Nov 2001", "Voting", "As I said in 1978, in 1978."),
    "undated.txt": "Clocks\n\nNothing more.",
}


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of(FILES)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("author:lamport", "clocks later"),
        ('AUTHOR:"Lamport, Leslie"', "clocks later"),
        ("author:lyn*", "cites"),
        ("lamport -author:lamport", "cites"),
        ("title:clock", "clocks undated"),
        ('title:"and clocks"', "clocks"),
        ("year:1978", "clocks"),
        ("year:1978,2024", "clocks cites"),
        ("year:1978-2001", "clocks later"),
        ("year:2001..", "later cites"),
        ("year:>2001", "cites"),
        ("year:<=2001", "clocks later"),
        ("year:<2001", "clocks"),
        ("-year:..2030", "undated"),
        ("date:2024-3", "cites"),
        ("date:15.03.2024", "cites"),
        ('date:"March 15, 2024"', "cites"),
        ("date:1978-07-04..2024-03-14", "later"),
        ("date:1978-07-03..2001-11", "clocks later"),
        ("kind:mail clocks", "clocks cites"),
        ("kind:invoices,mails year:2001", "later"),
        ("before:2020", ""),
    ],
)
def test_fields(searcher, query, names):
    assert {path.split("/")[-1].split(".")[0] for path in searcher.matching(query)} == set(names.split())


def test_author_and_year_put_the_document_before_those_that_cite_it(searcher):
    assert searcher.search("lamport 1978", 5).hits[0].path == "clocks.eml"


@pytest.mark.parametrize("field", ["date:soon", "year:2024-13", "date:..", "year:1..2..3"])
def test_a_date_that_is_not_understood_is_named(searcher, field):
    assert field in searcher.search(f"clocks {field}", 5).notes[0]


@pytest.mark.parametrize(
    ("query", "completions"),
    [
        ("clocks -au", ["clocks -author:"]),
        ("author:", ['author:"Leslie Lamport"', 'author:"Nancy Lynch"']),
        ("x author:LAM", ['x author:"Leslie Lamport"']),
        ('title:"time a', ['title:"Time and clocks"']),
        ("year:", ["year:2024", "year:2001", "year:1978"]),
        ("year:1978..20", ["year:1978..2024", "year:1978..2001"]),
        ("date:2001", ["date:2001-11"]),
        ("kind:m", ["kind:mail"]),
        ("ext:txt,e", ["ext:txt,eml"]),
        ("in:o", ["in:old"]),
        ("kind:mail", []),
        ("author:lam ", []),
        ("a", []),
        ("", []),
    ],
)
def test_completion(searcher, query, completions):
    assert searcher.complete(query) == completions
    with_values = [done for done in completions if not done.endswith(":")]
    assert all(searcher.matching(done.removeprefix("x ")) for done in with_values)
