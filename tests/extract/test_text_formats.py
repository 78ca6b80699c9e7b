import json

import pytest

from organizer.errors import Reason, Unreadable
from organizer.extract import extract
from organizer.text.words import searchable

FRENCH = "Le café est très bon, et la crème brûlée à la fenêtre coûte déjà cher.\n" * 3
RUSSIAN = "Однажды в студеную зимнюю пору я из лесу вышел; был сильный мороз.\n" * 3
CHINESE = "我们在这个模型里使用了很多中文的句子，它们都是关于天气和生活的。\n" * 3


def read(source: str, name: str) -> tuple[str, str]:
    """The title, and the words that a search can find."""
    extracted = extract(source.encode(), name)
    return extracted.title, " ".join(searchable(extracted.text).split())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (FRENCH, encoding)
            for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-32")
        ),
        *((RUSSIAN, encoding) for encoding in ("cp1251", "cp866", "utf-16")),
        *((CHINESE, encoding) for encoding in ("utf-8", "gb18030", "utf-16")),
    ],
    ids=lambda value: value[:9],
)
def test_encodings(text: str, encoding: str) -> None:
    assert extract(text.encode(encoding), "a").text == text.replace("，", ",")


def test_a_mix_of_scripts_is_still_utf_8() -> None:
    text = "We call it the model模 in these notes."
    assert extract(text.encode(), "a").text == text


def test_a_declared_encoding_is_honoured() -> None:
    page = '<html><meta charset="windows-1250"><p>Zażółć gęślą jaźń, proszę pana.</p></html>'
    assert extract(page.encode("cp1250"), "a.html").text == "Zażółć gęślą jaźń, proszę pana."


def test_text_is_normalized_and_has_plain_line_ends() -> None:
    source = "a ﬁlter\r\ncafe\u0301\rthree\ffour\u2028\x1b[32mfive\x1b[0m"
    assert extract(source.encode(), "a.txt").text == "a filter\ncafé\nthree\nfour\nfive"


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("\n\nPruning roses\n\nCut them.", "Pruning roses"),
        ("=====\nPruning roses\n=====\nCut them.", "Pruning roses"),
        ("Dear neighbour,\n\nCut them.", ""),
        ("Cut them in spring.\nThen feed them.", ""),
        ("Roses are best cut in the spring, when the buds have begun to swell and\nthe frosts are over", ""),
        ("#!/bin/sh\necho roses", ""),
        ("2024-03-05\nCut them.", ""),
    ],
)
def test_a_first_line_is_the_title_if_it_looks_like_one(source: str, title: str) -> None:
    assert read(source, "a.txt")[0] == title


def test_a_tables_header_is_no_title() -> None:
    assert read("plant,height\nrose,2", "a.csv") == ("", "plant height rose 2")


def test_html() -> None:
    source = """<html><head><title>Roses &amp; thorns</title><style>p { color: red }</style></head><body>
        <nav>Home</nav><script>var hidden</script><!-- unseen --><p>Prun<b>ing</b> <a href="x.org">now</a></p>
        <table><tr><td>one</td><td>two</td></tr></table>three<br>four</body></html>"""
    assert read(source, "a") == ("Roses & thorns", "pruning now one two three four")


def test_a_placeholder_title_gives_way_to_the_heading() -> None:
    assert read("<title>Untitled Document</title><p>Menu</p><h1>Roses</h1>", "a.html")[0] == "Roses"


def test_an_empty_title_element_does_not_swallow_the_page() -> None:
    assert read("<html><head><title/></head><body>Cut them.</body></html>", "a.xhtml")[1] == "cut them"


def test_xml() -> None:
    source = '<?xml version="1.0"?><note id="x"><title>Roses</title><p><![CDATA[Cut]]> &amp; feed</p></note>'
    assert read(source, "a") == ("Roses", "roses cut feed")


def test_markdown() -> None:
    source = (
        "<p align='center'><img src='logo.png'></p>\n\n# **Roses** and [thorns](http://x.org/a_(b))\n\n"
        "![a bud](bud.png) See [this][ref] <!-- unseen --> $\\alpha$ for $5 or $6 in C:\\Garden\n\n"
        "[ref]: http://x.org\n```python\n# keep <this>\n```\n"
    )
    words = "roses and thorns a bud see this for 5 or 6 in c garden keep this"
    assert read(source, "a.md") == ("Roses and thorns", words)


def test_front_matter_gives_the_title_and_its_values() -> None:
    source = '---\ntitle: "Roses"\ntags: garden\n---\n# Spring\nCut.'
    assert read(source, "a") == ("Roses", "spring cut roses garden")


def test_a_comment_in_a_script_or_a_code_block_is_no_heading() -> None:
    assert extract(b"# set up\nx = a[i](b)", "a.py").format == "text"
    assert read("Run it.\n```\n# set up\n```", "a.md")[0] == ""


def test_restructured_text() -> None:
    source = (
        ".. _label:\n\n=====\nRoses\n=====\n\n.. image:: bud.png\n   :width: 20\n\n"
        ".. note:: See :func:`prune` and `the guide <http://x.org>`_.\n"
    )
    assert read(source, "a.rst") == ("Roses", "roses see prune and the guide")


def test_latex() -> None:
    source = r"""% unseen
        \documentclass[12pt]{article} \usepackage{amsmath} \newcommand{\x}{unseen}
        \title{Caf\'e \emph{Roses}\thanks{A grant}}
        \begin{document} \maketitle \section{Spring}\label{sec:a}
        Cut 5\% \textbf{now}~\cite[p.~3]{key} $\alpha_i$ na\"{\i}ve Stra\ss e % unseen
        \begin{equation} e = mc^2 \end{equation} \includegraphics[width=2cm]{bud.png}
        \begin{itemize} \item feed \end{itemize} \end{document}"""
    assert read(source, "a") == ("Café Roses", "cafe roses spring cut 5 now naive strasse feed")


def test_bibtex() -> None:
    source = "@article{key2020,\n  title = {On {R}oses},\n  journal = {Gardens}, year = 2020\n}"
    assert read(source, "a.bib") == ("On Roses", "on roses gardens 2020")


@pytest.mark.parametrize("name", ["a.ipynb", "a"])
def test_notebooks_keep_prose_and_code_but_no_outputs(name: str) -> None:
    outputs = [{"text": ["unseen"], "data": {"image/png": "AAAA"}}]
    new = [
        {"cell_type": "markdown", "source": ["# Roses\n", "[Cut](http://x.org)"]},
        {"cell_type": "code", "source": "prune()", "outputs": outputs},
    ]
    old = [
        {"cell_type": "heading", "level": 1, "source": ["Roses"]},
        {"cell_type": "code", "input": ["cut()\n", "prune()"], "outputs": outputs},
    ]
    for notebook in ({"cells": new}, {"metadata": {}, "nbformat": 3, "worksheets": [{"cells": old}]}):
        assert read(json.dumps(notebook, indent=1), name) == ("Roses", "roses cut prune")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Dziękuję za wiadomość, proszę przesłać umowę jeszcze dziś wieczorem.", "cp1250"),
        ("Děkuji za zprávu, smlouvu vám pošlu příští týden v pondělí ráno.", "cp1250"),
        ("Le collège a décidé très tôt que les élèves iraient à la bibliothèque.", "cp1252"),
        ("明日の会議は午後三時から始まります。", "iso2022_jp"),
        ("Plain words, and ~{signs~} that an old encoding would claim.", "ascii"),
        ("No byte-order mark stands before these words.", "utf-16-le"),
    ],
)
def test_neighbouring_encodings_are_told_apart(text, encoding):
    assert extract(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize(
    "text", [FRENCH, RUSSIAN, CHINESE.replace("，", ","), "Just one café."], ids=lambda text: text[:5]
)
@pytest.mark.parametrize(
    "opening",
    [
        b"",
        b"<html><p>",
        b'<meta charset="utf-8">',
        b"From: a\nSubject: b\nContent-Type: text/plain; charset=utf-8\n\n",
    ],
    ids=["text", "html", "declared", "mail"],
)
def test_a_stray_byte_spoils_nothing_else(text: str, opening: bytes) -> None:
    found = extract(opening + b"it\x92s " + text.encode(), "a").text
    assert " ".join(found.split()).endswith(" ".join(["it\ufffds", *text.split()]))


def test_text_padded_with_zeros() -> None:
    assert extract(RUSSIAN.encode("cp1251") + bytes(300), "a").text == RUSSIAN


@pytest.mark.parametrize("closing", ["", "</div>"])
def test_endless_nesting_is_refused(closing: str) -> None:
    with pytest.raises(Unreadable, match=Reason.NESTED_TOO_DEEP):
        extract(f"<html>{'<div>' * 200_000}word{closing * 200_000}".encode(), "a.html")


def test_a_long_page_is_not_a_deep_one() -> None:
    assert extract(b"<html>" + b"<div><p>word</div>" * 11_000, "a.html").text.count("word") == 11_000


@pytest.mark.parametrize(
    ("source", "name", "author"),
    [
        ('---\nauthors: ["Ada Quill", "Zoë Roe"]\ndate: 2024\n---\nWords', "a.md", "Ada Quill; Zoë Roe"),
        (
            r"\author{Ada Quill\\Kew \and Zo\"e Roe}\date{2024}\begin{document}Words",
            "a.tex",
            "Ada Quill; Zoë Roe",
        ),
        (
            '@book{k, booktitle={No}, author = "Quill, Ada and Roe, Z.", year=2024}',
            "a.bib",
            "Quill, Ada and Roe, Z.",
        ),
        (
            '<meta name="author" content="Ada Quill"><meta name="date" content="2024">Words',
            "a.html",
            "Ada Quill",
        ),
    ],
    ids=["markdown", "latex", "bibtex", "html"],
)
def test_stated_authors_and_dates(source: str, name: str, author: str) -> None:
    assert extract(source.encode(), name).metadata == {"author": author, "date": "2024"}
