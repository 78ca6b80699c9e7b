"""The issuer and the date of what firms and people send."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.extract import extract
from organizer.facts.dated import own_date, tax_year
from organizer.facts.finding import find_facts
from organizer.facts.issuer import find_issuer

BILLS = {
    "english": "Bill to:\nOak & Elm Ltd\n4 High St\nLeeds\nNordwind Ltd\nwww.nordwind.test\nInvoice\n"
    "Invoice number 881\nDue date: 14 April 2024\nInvoice date: 15 March 2024\nSubtotal 10.00\nVAT 2.00\n"
    "Amount due 12.00\nThank you for the order, and pay this with the slip that you find below.",
    "german": "Nordwind GmbH · Hafenstr. 2 · 20095 Hamburg\nEiche AG\nRechnung\nRechnungsnummer 881\n"
    "Lieferdatum 11.03.2024\nRechnungsdatum 15.03.2024\nNetto 10,00\nMwSt 1,90\nGesamtbetrag 11,90\n"
    "Der Betrag ist bis zum 14.04.2024 auf das Konto zu zahlen, wenn Sie nicht schon gezahlt haben.",
    "french": "Nordwind SAS\nFacture n° 881 du 15 mars 2024\nDate d'échéance : 14/04/2024\nTotal HT 10,00\n"
    "TVA 2,00\nTotal TTC 12,00\nNous vous remercions pour votre commande et pour la confiance que vous avez.",
}


def facts_of(text, name="1.txt"):
    return find_facts(extract(text.encode(), name), name)


@pytest.mark.parametrize("language", BILLS)
def test_an_invoice(language):
    facts = facts_of(BILLS[language])
    assert facts[2:] == ("2024-03-15", "Nordwind", "invoice", language)


@pytest.mark.parametrize(
    "text",
    [
        "Fecha de vencimiento: 14/04/2024\nFecha de emisión: 15/03/2024",
        "Scadenza 14/04/2024\nFattura n. 12 del 15/03/2024",
        "Vervaldatum 14-04-2024 Factuurdatum 15-03-2024",
        "Data de vencimento 14/04/2024\nData de emissão 15/03/2024",
        "Förfallodatum 2024-04-14\nFakturadatum 2024-03-15",
        "Termin płatności: 14.04.2024\nData wystawienia: 15.03.2024",
        "Due date Invoice date Number\n14/04/2024 15/03/2024 881",
        "Order date\nInvoice date\nDue date\n11/03/2024\n15/03/2024\n14/04/2024",
        "Ship To:\nOak\nMar 15, 2024\nNet 30 days\nApr 14, 2024\nDate:\nPayment Terms:\nDue Date:",
        "Opening hours 10:00 to 18:00\n15/03/24 12:51 Slip 12",
        "Date: Mar 15, 2024\nPayment terms: net 30\nDue: Apr 14, 2024",
        "Period 16/02/2024 to 15/03/2024\nDate Item Amount\n17/02/2024 Tea 2.00\n18/02/2024 Jam 3.00",
        "Ihr Schreiben vom 01.03.2024\nHamburg, den 15. März 2024\nDer Vertrag endet am 30.06.2024.",
        "4 High St\n15 March 2024\nDear Ms Moss,\nwe met on 2 March 2024 and shall again on 9 May 2024.",
    ],
)
def test_the_date_among_others(text):
    assert own_date(text, "") == "2024-03-15"


@pytest.mark.parametrize(
    "text", ["Due date: 14 April 2024", "Zahlbar bis 14.04.2024", "Tea on 2 March 2024, jam on 9 May 2024"]
)
def test_no_date_is_better_than_a_wrong_one(text):
    assert own_date(text, "") == ""


@pytest.mark.parametrize(
    ("rest", "language", "date"),
    [
        ("Due 04/20/2024", "english", "2024-03-04"),
        ("Due 20/04/2024 $5", "english", "2024-04-03"),
        ("Total $5", "english", "2024-03-04"),
        ("Total £5", "english", "2024-04-03"),
        ("", "french", "2024-04-03"),
        ("", "english", "2024"),
    ],
)
def test_which_is_the_day(rest, language, date):
    assert own_date(f"Date: 03/04/2024\n{rest}", language) == date


@pytest.mark.parametrize(
    ("text", "issuer"),
    [
        ("Moss Plumbing\n4 High St\nInvoice", "Moss Plumbing"),
        ("Invoice\nNo. 1\nTea\nJam\nSold by: Blue Kite, Inc.\nOak Ltd", "Blue Kite"),
        ("Invoice\n1\n2\nBlue Kite\nhelp@blue-kite.test", "Blue Kite"),
        ("Ada Moss\n4 High St\nLeeds\nDear Sir,\nThe roof leaks.\nYours faithfully,\nAda Moss", "Ada Moss"),
        ("INVOICE\nAda Moss\nBill to\nOak Ltd", "Ada Moss"),
        ("Ada Moss\nInvoice\n1\nPowered by PAPERGEN (www.papergen.test)", ""),
        ("Invoice\nBill to\nOak Ltd\nwww.oak.test", ""),
        ("Invoice\n1\n2\nOak Ltd\nElm Ltd\nada@gmail.com", ""),
    ],
)
def test_the_issuer_is_never_the_customer(text, issuer):
    assert find_issuer(text) == issuer


@pytest.mark.parametrize(
    ("sender", "sent", "issuer"),
    [
        ('"Ada Moss" <ada@rivers.test>', "Fri, 15 Mar 2024 23:10:00 -0800", "Ada Moss"),
        ("ada@rivers.test (Ada Moss)", "15 Mar 24 10:00 GMT", "Ada Moss"),
        ("billing@mail.nordwind.co.uk", "Friday, March 15, 2024 10:00", "Nordwind"),
    ],
)
def test_mail_is_from_its_sender_on_the_day_it_was_sent(sender, sent, issuer):
    facts = facts_of(f"From: {sender}\nDate: {sent}\nSubject: Lunch\n\nSee you on 2 May 2024.\n", "1.eml")
    assert (facts.date, facts.issuer, facts.kind) == ("2024-03-15", issuer, "mail")


PIECES = [
    "Date",
    "Due",
    "15/03/2024",
    "-",
    "\n",
    "\n",
    "GmbH",
    "Oak",
    "www.oak.test",
    "Bill to",
    "Bank",
    "ß",
    "&",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join))
def test_whatever_is_found_is_in_the_text(text):
    assert own_date(text, "") in ("", "2024-03-15")
    assert all(word in text for word in find_issuer(text).split())


def test_a_tax_form_is_of_the_year_that_it_names_most():
    assert (
        tax_year("Return 2023\nIncome in 2023: $2,024\nCarried over from 2022\nDue in April 2024") == "2023"
    )
    assert tax_year("From 2022 to 2023") == ""
