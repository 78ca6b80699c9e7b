"""Every key and password here is made up."""

import base64
import json
import random
import textwrap
from email.message import EmailMessage

import pytest
from office_oxide import XlsxWriter

from organizer.errors import Reason, Unreadable
from organizer.extract import extract
from organizer.extract.secrets import is_secret
from organizer.extract.sniff import HEAD_SIZE
from tests import documents

NOISE = random.Random(0).randbytes(300)
BODY = base64.b64encode(NOISE).decode()
LINES = "\n".join(textwrap.wrap(BODY, 64))
LOGINS = "name,url,username,password,note\nBank,https://bank.example,ada,tulip77,\n"


def armoured(label: str, headers: str = "") -> str:
    return f"-----BEGIN {label}-----\n{headers}{LINES}\n-----END {label}-----\n"


KEY = armoured("PRIVATE KEY")
SECRETS = {
    "pkcs8": KEY,
    "ssh": armoured("OPENSSH PRIVATE KEY"),
    "locked rsa": armoured("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00FF\n\n"),
    "pgp": armoured("PGP PRIVATE KEY BLOCK", "Comment: Ada\n\n"),
    "after a certificate": armoured("CERTIFICATE") + armoured("EC PRIVATE KEY"),
    "putty": f"PuTTY-User-Key-File-3: ssh-rsa\nPublic-Lines: 1\nAAAA\nPrivate-Lines: 7\n{LINES}\n",
    "printed": "Private-Key: (2048 bit, 2 primes)\nmodulus:\n    " + NOISE.hex(":"),
    "age": "# created: today\nAGE-SECRET-KEY-1" + "Q7" * 29,
    "wireguard": f"[Interface]\nPrivateKey = {BODY[:43]}=\n",
    "jwk": json.dumps({"kty": "EC", "x": "abc", "d": "q7" * 20}),
    "service account": json.dumps({"type": "service_account", "private_key": KEY}),
    "oauth client": json.dumps({"installed": {"client_id": "1", "client_secret": "q7" * 14}}),
    "azure": json.dumps({"appId": "1", "password": "tulip77", "tenant": "2"}),
    "aws keys": f"Access key ID,Secret access key\nAKIA{'Q' * 16},{BODY[:40]}\n",
    "aws root": f"AWSAccessKeyId=AKIA{'Q' * 16}\nAWSSecretKey={BODY[:40]}\n",
    "aws console": "User name,Password,Console sign-in URL\nada,tulip77,https://console.example\n",
    "chrome": LOGINS,
    "a cell of two lines": LOGINS.replace("Bank", '"My\nbank"'),
    "in a code block": f"```csv\n{LOGINS}```",
    "firefox": '"url","username","password","httpRealm"\n"https://bank.example","ada","tulip77",\n',
    "bitwarden": "folder,type,name,login_uri,login_username,login_password\n,login,Bank,,ada,tulip77\n",
    "bitwarden json": json.dumps({"encrypted": False, "folders": [], "items": []}, indent=2),
    "saved by a spreadsheet": "sep=;\nMeine Zugänge;;\nTitel;Benutzername;Passwort\nBank;ada;tulip77\n",
    "keepass": '<?xml version="1.0"?>\n<KeePassFile><Root/></KeePassFile>',
    "records": "Website name: Bank\nLogin: ada\nPassword: tulip77\n\n---\n\n" * 2,
    "settings": f"DEBUG=1\nSHOP_API_KEY={BODY[:30]}\n",
    "cookies": "# Netscape HTTP Cookie File\n.bank.example\tTRUE\t/\tTRUE\t0\tsession\tq7\n",
    "authenticator": f"otpauth://totp/Bank:ada?secret={'Q7' * 16}&issuer=Bank\n",
}
HARMLESS = {
    "a guide": "A key starts with -----BEGIN RSA PRIVATE KEY----- and is never shared with anybody.",
    "a shortened key": f"So:\n-----BEGIN PRIVATE KEY-----\n{BODY[:64]}...\n-----END PRIVATE KEY-----",
    "a certificate": armoured("CERTIFICATE") + armoured("PUBLIC KEY"),
    "an article": "Chrome exports logins as a table with these columns:\n" + LOGINS + "Delete it.",
    "a sentence": "Keep your name, username, password, and address safe.\nThen, relax, and go on.",
    "exam results": "name,score,pass\nAda,71,yes\n",
    "a translation": json.dumps({"username": "Benutzername", "password": "Passwort"}),
    "a schema": json.dumps({"username": {"type": "string"}, "password": {"type": "string"}}),
    "a manual": "Logging in\n\nType your name at the prompt.\nPassword: whatever you chose\nPress Enter.",
}


def reason_for(data: bytes, name: str) -> Reason:
    with pytest.raises(Unreadable) as raised:
        extract(data, name)
    return raised.value.reason


@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_is_known_under_any_name_and_in_any_encoding(kind: str) -> None:
    for encoding in "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32":
        for line_end in "\n", "\r\n", "\r":
            data = SECRETS[kind].replace("\n", line_end).encode(encoding)
            assert is_secret(data[:HEAD_SIZE], "download"), (encoding, line_end)
            assert reason_for(data, "notes.txt") == Reason.SECRET


@pytest.mark.parametrize(
    "start",
    [
        "308204be020100300d06",
        "308204a40201000282",
        "30770201010420",
        "30820a01020103308209c706092a864886f70d0107",
        "03d9a29a67fb4bb5",
        "feedfeed00000002",
    ],
    ids=["pkcs8", "pkcs1", "ec", "pkcs12", "keepass", "java"],
)
def test_binary_keys_and_vaults(start: str) -> None:
    assert is_secret(bytes.fromhex(start) + NOISE, "a")


@pytest.mark.parametrize("kind", HARMLESS)
def test_talk_of_secrets_is_none(kind: str) -> None:
    assert extract(HARMLESS[kind].encode(), "passwords.txt").text == HARMLESS[kind]


def test_recovery_codes_need_their_name() -> None:
    codes = "".join(f"a{number}b2c-9d8e{number}\n" for number in range(10)).encode()
    assert is_secret(codes, "shop-recovery-codes.txt")
    assert not is_secret(codes, "part codes.txt")


def test_what_the_first_bytes_do_not_show() -> None:
    book = XlsxWriter()
    sheet = book.add_sheet("Mine")
    for row, line in enumerate(LOGINS.splitlines()):
        for column, value in enumerate(line.split(",")):
            book.set_cell(sheet, row, column, value)
    late = json.dumps({"notes": "roses " * HEAD_SIZE, "logins": [{"username": "ada", "password": "tulip77"}]})
    russian = "Сайт;Логин;Пароль\nБанк на главной улице;анна;тюльпан и ромашка\n".encode("cp1251")
    for data in book.to_bytes(), late.encode(), russian:
        assert reason_for(data, "a") == Reason.SECRET


def test_a_key_pasted_into_a_document_is_cut_out() -> None:
    text = f"Server notes\n{KEY}Reboot on Sundays."
    for data in (
        documents.docx(text),
        documents.pdf([text]),
        documents.eml(text, "Notes"),
        ("filler\n" * 2000 + text).encode(),
    ):
        found = extract(data, "a").text
        assert "Reboot on Sundays" in found
        assert not any(line[:20] in found for line in LINES.splitlines())


def test_a_guide_with_a_whole_key_for_an_example_is_still_a_guide() -> None:
    guide = "Keep the file where only you can read it. " * 15
    assert extract(f"{guide}\n{KEY}".encode(), "a").text == f"{guide}\n----------END PRIVATE KEY-----\n"


def test_a_secret_inside_another_file_gives_only_its_name() -> None:
    files = {"logins.csv": LOGINS.encode("utf-16"), "id": KEY.encode(), "plan.txt": b"Plant roses"}
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", "Backup"
    for name, content in files.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    message.add_attachment(LOGINS, filename="again.txt")
    for data in documents.zipped(files), documents.tarred(files), message.as_bytes():
        text = extract(data, "backup").text
        assert "logins.csv" in text and "Plant roses" in text
        assert "tulip77" not in text and BODY[:20] not in text
