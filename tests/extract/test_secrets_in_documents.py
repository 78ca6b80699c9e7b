"""A list of passwords is a secret in whatever it was saved as."""

import pytest

from organizer.errors import Reason, Unreadable
from organizer.extract import extract
from tests.documents import docx, pdf

LOGINS = "".join(f"Website: {site}.example\nLogin: ada\nPassword: yak{site}\n" for site in ("bank", "shop"))
TABLE = "<html><table><tr><th>Title<th>User Name<th>Password<tr><td>Bank<td>ada<td>yakgreen</table>"
EXPORTS = {
    "a.pdf": pdf([LOGINS]),
    "a.docx": docx(LOGINS),
    "a.rtf": ("{\\rtf1 " + LOGINS.replace("\n", "\\par ") + "}").encode(),
    "a.html": TABLE.encode(),
    "a.xml": b"<database><entry><username>ada</username><password>yak</password></entry></database>",
    "fr.csv": b"Titre,Nom d'utilisateur,Mot de passe,Site web\nBanque,ada,yakgreen,bank.example\n",
    "es.csv": "Nombre,Nombre de usuario,Contraseña,Sitio web\nBanco,ada,yakgreen,bank.example\n".encode(),
    "aligned.txt": b"Site           User name   Password\nbank.example   ada         yakgreen\n",
    "phrases.txt": LOGINS.replace("yak", "yak horse ").encode(),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_it_is_refused(name):
    with pytest.raises(Unreadable) as raised:
        extract(EXPORTS[name], name)
    assert raised.value.reason == Reason.SECRET


def test_a_form_that_asks_for_a_password_is_read():
    form = "Name: your full name\nLogin: any that is free\nPassword: at least eight letters\n"
    assert "eight letters" in extract(pdf([form]), "form.pdf").text
