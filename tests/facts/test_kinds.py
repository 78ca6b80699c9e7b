import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.facts.kinds import Kind, kind_of
from tests.household import INVOICES, SAMPLES

EXAMPLES = [*(("invoice", text) for text in INVOICES), *SAMPLES]


@pytest.mark.parametrize("kind, text", EXAMPLES, ids=[kind for kind, _ in EXAMPLES])
def test_each_kind_is_known_however_it_is_typed(kind, text):
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    variants = [text, text.upper(), bare] if kind != "letter" else [text]
    assert {kind_of(variant, "", "pdf") for variant in variants} == {kind}


@pytest.mark.parametrize(
    "title, text",
    [
        (
            "Invoice fraud is on the rise",
            "Small firms are losing money to forged bills. The invoice number and the due date look right, "
            "and the VAT adds up, but the total goes to a stranger. Police say that anyone who is asked to "
            "pay into a new account should ring the supplier first, on a number that they already have.",
        ),
        ("Writing an invoice", "Give these:\ninvoice number\ninvoice date\nVAT\namount due\ndue date"),
        ("Rail strike", "Passengers with a ticket for the train found no seat, and the departure was late."),
        ("Striker signs", "The club and the player have reached an agreement on a new contract."),
        ("Shopping", "salt\nflour\nbutter\neggs\nonions"),
        ("", ""),
    ],
)
def test_mentioning_a_kind_is_not_being_one(title, text):
    assert kind_of(f"{title}\n\n{text}", title, "text") == "document"


def test_a_message_is_mail_unless_it_is_itself_the_bill():
    assert kind_of(INVOICES[0], "Your invoice for March", "mail") == "invoice"
    assert kind_of(INVOICES[0], "Re: Your invoice for March", "mail") == "mail"
    assert kind_of(INVOICES[0], "Is this normal?", "mail") == "mail"
    assert kind_of("One seat on the flight, departure 9:15 on 3 May.", "Ticket for sale", "mail") == "mail"


def test_a_till_receipt_survives_bad_ocr():
    text = "C0RNER SH0P\n12/03/24 17:42\nM1LK 1.20\nBRFAD 2. 10\nAPPLFS 0,95 A\nT0TAL 4.25\nCASH 5.00"
    assert kind_of(f"{text}\nCHANGE 0.75\nVAT 0.00\nTHANK YOU", "", "jpg") == "receipt"


def test_layout_and_format_tell_what_words_do_not():
    score = "Evening Song\n" + "\n\n \n".join(["Am", "twin", "kle", "lit", "tle", "star"] * 5)
    slides = "Our year\fPlans\n• Grow\n• Hire\fRisks\n• Rain"
    assert kind_of(score, "", "pdf") == "sheet music"
    assert kind_of(slides, "", "pdf", pages=20) == kind_of("Plans", "", "pptx") == "slides"
    assert kind_of("It was dark.", "", "pdf", pages=300) == kind_of("It was dark.", "", "epub") == "book"
    assert kind_of("a,b\n1,2", "", "csv") == "spreadsheet"


@given(st.text(), st.text(), st.sampled_from(["pdf", "mail", "csv", "text"]))
def test_any_text_has_a_kind(text, title, format):
    assert kind_of(text, title, format) in set(Kind)
