from email.message import EmailMessage

import pytest

from organizer.extract import extract
from tests import documents


def test_a_plain_post_keeps_its_headers() -> None:
    post = "From: a@example.com\nSubject: Re: pruning\n roses\nLines: 1\n\nSubject: not this\n"
    extracted = extract(post.encode(), "10234")
    assert (extracted.text, extracted.title, extracted.format) == (post, "Re: pruning roses", "mail")


def test_a_note_with_one_labelled_line_is_not_mail() -> None:
    assert extract(b"Subject: roses\n\nCut them.", "a").format == "text"


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_encoded_subject_and_body(transfer: str) -> None:
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", "Růže na jaře " * 8 + "konec"
    message.set_content("Příliš žluťoučký kůň", charset="cp1250", cte=transfer)
    extracted = extract(message.as_bytes(), "a.eml")
    assert extracted.title == message["Subject"]
    assert extracted.text == f"From: a@example.com\nSubject: {extracted.title}\n\nPříliš žluťoučký kůň\n"


def test_one_alternative_is_read_and_pictures_give_only_their_names() -> None:
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", "Roses"
    message.set_content("Cut them")
    message.add_alternative("<p>Cut <b>them</b></p>", subtype="html")
    message.add_attachment(bytes(500), "image", "png", filename="bud.png")
    words = extract(message.as_bytes(), "a.eml", opening=True).text.split()
    assert words == ["From:", "a@example.com", "Subject:", "Roses", "Cut", "them", "bud.png"]


@pytest.mark.parametrize(
    "content_type",
    ["text/plain; charset=made-up", "text/plain; charset=us-ascii", "multipart/mixed", "text/x-faq"],
)
def test_a_wrong_content_type_loses_nothing(content_type: str) -> None:
    source = f"From: a@example.com\nSubject: Café\nContent-Type: {content_type}\n\nA crème brûlée"
    extracted = extract(source.encode(), "a")
    assert extracted.title == "Café"
    assert extracted.text.endswith("A crème brûlée")


def test_every_message_of_a_mailbox_is_read() -> None:
    separator = b"From a@example.com Mon Jan  1 00:00:00 2024\n"
    mailbox = b"\n".join(separator + documents.eml(f"{word} é" * 90, "Roses") for word in ("cut", "feed"))
    text = extract(mailbox, "inbox").text
    assert (text.count("cut é"), text.count("feed é"), text.count("MIME")) == (90, 90, 0)


@pytest.mark.parametrize("separator", ["From - Mon Jan  1 00:00:00 2024", "From - ", "From "])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_mailbox_of_any_make_whose_first_message_is_plain(separator: str, line_end: bytes) -> None:
    first = b"From: a@example.com\nSubject: Plain\n\nOne\nFrom the start\nNote: kept\n"
    messages = [first, documents.eml("two é" * 90, "Roses"), documents.eml("three é" * 90, "Roses")]
    mailbox = b"\n".join(f"{separator}\n".encode() + message for message in messages)
    text = extract(mailbox.replace(b"\n", line_end), "Inbox").text
    assert (text.count("Note: kept"), text.count("two é"), text.count("three é")) == (1, 90, 90)


@pytest.mark.parametrize("charset", ["ISO-8859-1", "us-ascii", "utf-8"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_mislabelled_message(charset: str, encoding: str) -> None:
    body = "C’est le cœur de l’été, et la fenêtre est déjà fermée."
    source = f"From: a@example.com\nSubject: b\nContent-Type: text/plain; charset={charset}\n\n{body}"
    assert extract(source.encode(encoding), "a").text.endswith(body)


def test_a_message_states_its_sender_and_date_however_it_was_saved() -> None:
    date = "Fri, 15 Mar 2024 09:00:00 +0100"
    source = f"Date: {date}\n".encode() + documents.eml("Cut them", "Roses", "Zoë <z@example.com>")
    saved = {
        "a.eml": source,
        "a.txt": source.decode().encode("utf-16"),
        "1.emlx": b"%d\n%s<plist/>" % (len(source), source),
    }
    for name, data in saved.items():
        message = extract(data, name)
        assert message.metadata == {"from": "Zoë <z@example.com>", "date": date}
        assert message.text.endswith("Cut them\n")
