"""Private keys and exported passwords, known by their content. Prose about them is no secret."""

import re

from organizer.model.paths import extension_of

# Keys in binary form, key stores and password vaults.
_BINARY = re.compile(
    rb"""\x30 (?:[\x20-\x7f]|\x81.|\x82..|\x80) (?:
            \x02\x01[\0\x01] (?:\x30[\x05-\x20]\x06 | \x02[\x41\x81\x82] | \x04[\x18-\x42])  # PKCS 8 or 1
          | \x02\x01\x03 \x30 .{1,3} \x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07               # PKCS 12
          | \x30 .{1,2} \x06.\x2a\x86\x48\x86\xf7\x0d\x01[\x05\x0c] )                      # locked PKCS 8
      | (?:\x94.|\x95..|\xc5.{1,2}) [\x04-\x06] .{4} [\x01\x11\x13\x16\x1b] [\0-\x10]      # OpenPGP
      | \(\d\d:(?:protected-|shadowed-)?private-key\( | SSH\ PRIVATE\ KEY\ FILE\ FORMAT\ 1\.1\n\0
      | (?:\xfe\xed\xfe\xed|\xce\xce\xce\xce) \0\0\0                                       # Java
      | \x03\xd9\xa2\x9a | PWS3[^\x20-\x7e]* .{32}.{2}\0\0 | kych\0 | GnomeKeyring\n\r\0   # vaults
      | SQLite\ format\ 3\0 .*? (?:password_value|nssPrivate|encrypted_value|moz_cookies)  # browsers""",
    re.DOTALL | re.VERBOSE,
)
# Archives and mail are judged member by member, so that one key does not hide all the rest.
_CONTAINER = re.compile(
    rb"PK\x03\x04|.{257}ustar[\0 ]|(?:From [^\n]*\n)?(?=(?:[^\r\n][^\n]*\n){0,200}?From:[^\n]*@)[\w-]+:",
    re.DOTALL,
)

# A line end as a file, a JSON string or a quoted reply writes it.
_GAP = r"(?:\s|\\[rn]|[>\"'+,])"
_ARMOURED_KEY = (
    r"BEGIN (?:[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?|OpenVPN [\w -]{5,30}) ?-{4,5}"
    rf"(?:{_GAP}++[\w-]++: [^\r\n\\]{{0,200}}+){{0,9}}+{_GAP}*+(?=[A-Za-z0-9+/]{{32}})"
    rf"(?:(?:[A-Za-z0-9+/=]|\\/){_GAP}*+){{60,}}+(?!\.\.|…)"
)
# Each pattern is tried only on text that holds its cue.
_KEY_BY_CUE = {
    "PRIVATE KEY": _ARMOURED_KEY,
    "BEGIN OpenVPN": _ARMOURED_KEY,
    "Private-Lines": r"Private-Lines: \d+(?:\s++[A-Za-z0-9+/=]{16,}+)++",
    "AGE-SECRET": r"AGE-SECRET-KEY-1[A-Z0-9]{58}",
    "PrivateKey": r"PrivateKey ?[=:] ?[A-Za-z0-9+/]{43,}=",
    "client-key-data": r"client-key-data\"?: *\"?[A-Za-z0-9+/=]{60,}",
    "otpauth": r"otpauth(?:://\S{1,300}?[?&]secret=(?!JBSWY3DP)|-migration://\S{1,30}?data=)[\w%]{16,}",
    # Amazon's manuals print a key that ends in EXAMPLEKEY.
    "AKIA": r"AKIA(?![A-Z0-9]{9}EXAMPLE)[A-Z0-9]{16}\b(?s:.{1,80}?)(?<![\w/+])[A-Za-z0-9/+]{40}(?![\w/+])",
}

_PASSWORD = (
    r"(?:login[ _]?|console[ _]|user[ _]?|new[ _]|initial[ _])?"
    r"(?:pass(?:word|wd|phrase|wort)?|pwd|kennwort|mot de passe|contrase\S{1,2}a|senha|wachtwoord"
    r"|has\S{1,2}o|l\S{1,2}senord|пароль|密码|密碼|パスワード|비밀번호)"
)
_TOKEN = (
    r"(?:aws_?)?secret[ _]?access[ _]?key|access[ _]?key[ _]?secret|(?:client|api|app|otp)[ _]?secret"
    r"|(?:secret|private)[ _]?key|refresh_?token|encrypted_?password|cc_number|cvv|cvc"
)
_ACCOUNT = (
    r"(?:login[ _]?)?(?:user[ _]?(?:name|id)?|login|name|ur[il]s?|web ?site|site|host(?:name)?|e-?mail"
    r"|account|title|tenant|benutzer(?:name)?|identifiant|utilisateur|логин|用户名|ユーザー名"
    r"|nom(?: d.utilisateur)?|titre|compte|site web|(?:nombre de |nome de )?usu\S{1,2}rio|nombre|cuenta"
    r"|sitio web|(?:nome )?utente|gebruikers?naam|titel|konto|webseite)"
)
# How the exports of particular programs open.
_OPENING = re.compile(
    r"""\#\ (?:netscape\ )?http\ cookie\ file | untrusted\ comment:\ [^\n]*secret\ key
      | (?:\w+\ )?private-key:\s+(?:\(\d+\ bit|priv:)
      | private-key-format:\ v1 | (?:created:\ \w+\s+)?key:\ \((?:protected-)?private-key
      | machine\ \S+\s+login\ \S+\s+password\ \S | https?://[^\s:/@]+:[^\s/@]+@\S+\s*(?:\Z|https?://)
      | (?:<[?!][^<>]*>\s*)* <(?:keepassfile|pwlist|passwordsafe|publishdata|revelationdata)\b
      | (?:<[?!][^<>]*>\s*)* <(?:rsakeyvalue|filezilla3|wlanprofile)\b .*? <(?:d|pass|keymaterial)[ >]
      | < (?=.*?<(?:user(?:name)?|login)>[^<]) .*? <password>[^<$]
      | \{\s*"encrypted":\s*(?:true|false),\s*"(?:folders|collections|items|passwordprotected|enckey\w+)"
      | \{\s*"accounts":\s*\[\s*\{\s*"attrs" | \{ .*? \*\*\*5642bee8-a5ff-11dc-8314-0800200c9a66\*\*\*
      | [{\[] (?=.*?"kty") .*? "[dk]":\s*"[\w-]{22} | \{ (?=.*?"kdfparams") .*? "ciphertext"
      | \{ (?=.*?"vaults":) (?=.*?"(?:userid|encrypted)":) | [\[{] (?=.*?"httponly":) .*? "value":\s*"[^"]""",
    re.DOTALL | re.VERBOSE,
)
_OPENING_STARTS = (
    "{",
    "[",
    "<",
    "#",
    "untrusted",
    "private-",
    "rsa private-",
    "ed25519 private-",
    "created:",
    "key:",
    "machine ",
    "http",
)
# What a header, a label or a key of any export holds.
_CUES = ("pass", "secret", "token", "key", "pwd", "kennwort", "contrase", "senha", "wachtw", "cvv", "cvc")
# With this many words around it, a key is an example or a slip in a document, and only the key is cut out.
_FEWEST_WORDS_OF_PROSE = 100
# A sheet's name or a title may stand above the header.
_LINES_BEFORE_HEADER = 4
_LONGEST_COLUMN_NAME_WORDS = 5
# In a list of accounts, at least one line in this many gives a password.
_LINES_PER_PASSWORD = 12
_FEWEST_RECOVERY_CODES = 5
_CODE_EXTENSIONS = frozenset({"py", "js", "ts", "rb", "php", "go", "java", "c", "h", "rs", "pl"})


def is_secret(head: bytes, name: str) -> bool:
    """Whether a file that starts with `head` is a private key, a vault or an export of credentials."""
    if _BINARY.match(head):
        return True
    if _CONTAINER.match(head):
        return False
    # What gives a secret away is ASCII, which UTF-16 and UTF-32 only pad with zeros.
    text = head.replace(b"\0", b"").decode(errors="replace").lstrip("\ufeff\ufffd \t\r\n")
    return is_secret_text(text, name)


def is_secret_text(text: str, name: str) -> bool:
    """The same, for the opening of a file's text."""
    if (rest := without_keys(text)) != text and _count_prose(rest) < _FEWEST_WORDS_OF_PROSE:
        return True
    lowered = text.lower()
    if lowered.startswith(("```", "//")):
        lowered = re.sub(r"\A(?:(?:```|//)[^\r\n]*\s*)+", "", lowered)
    if lowered.startswith(_OPENING_STARTS) and _OPENING.match(lowered):
        return True
    if "code" in name.lower() and _are_recovery_codes(lowered, name):
        return True
    if lowered.isascii() and not any(cue in lowered for cue in _CUES):
        return False
    if lowered.startswith(("{", "[")) and _is_json_export(lowered):
        return True
    lines = [line for line in map(str.strip, lowered.splitlines()) if line]
    aligned = [re.sub(" {2,}", "\t", line) for line in lines[: 2 * _LINES_BEFORE_HEADER]]
    return (
        _is_password_table(lines)
        or _is_password_table(aligned)
        or (extension_of(name) not in _CODE_EXTENSIONS and _is_login_list(lines))
    )


def without_keys(text: str) -> str:
    """The text without the private keys that were pasted into it."""
    for cue, pattern in _KEY_BY_CUE.items():
        if cue in text:
            text = re.sub(pattern, "", text)
    return text


def _count_prose(text: str) -> int:
    """Words, but not those of a configuration file's comments."""
    lines = (line for line in text.splitlines() if not line.startswith(("#", ";")))
    return sum(word.isalpha() for line in lines for word in line.split())


def _is_json_export(text: str) -> bool:
    if re.search(rf'"(?:{_TOKEN})"\s*:\s*"(?!your)[^"\s<{{$]{{16}}', text):
        return True
    if re.search(r'"(?:type|label)"\s*:\s*"password"', text) and '"sensitive"' in text:
        return True
    # Translations and schemas have the same keys, with the word itself or a type for a value.
    password = rf'"{_PASSWORD}"\s*:\s*"(?!(?:{_PASSWORD}|string|\**)"|enter |your |[<{{$])'
    return bool(re.search(password, text) and re.search(rf'"{_ACCOUNT}"\s*:', text))


def _is_password_table(lines: list[str]) -> bool:
    """A header that names a password and an account, or a token, above a row."""
    for number, header in enumerate(lines[: _LINES_BEFORE_HEADER + 1], 1):
        separator = max(",;\t|", key=header.count)
        columns = [column.strip(" \"'") for column in header.split(separator)]
        if "```" in header or any(len(column.split()) > _LONGEST_COLUMN_NAME_WORDS for column in columns):
            return False
        is_prose = header.endswith((".", "!")) or any(name.startswith(("and ", "or ")) for name in columns)
        if not is_prose and separator in header and _name_credentials(columns):
            # A quoted cell may hold line ends.
            return any(separator in row for row in lines[number:])
    return False


def _name_credentials(columns: list[str]) -> bool:
    def has(pattern: str) -> bool:
        # A column of "pass" is as likely to hold exam results.
        return any(re.fullmatch(pattern, column) for column in columns if column != "pass")

    return has(_TOKEN) or (has(_PASSWORD) and has(_ACCOUNT))


def _is_login_list(lines: list[str]) -> bool:
    """Records of labelled lines, or settings, and little else."""
    labelled = [line for line in lines if re.match(r"(?:export )?[\w .-]{1,30}[:=]|[\[#;-]", line)]
    if 3 * len(labelled) < 2 * len(lines):
        return False
    text, value = "\n".join(labelled), r" *[:=]\s?['\"]?(?!your|[<${*])"
    if re.search(rf"(?m)^(?:export )?\w*?(?:{_TOKEN}|api_key|_token){value}[\w/+=.~-]{{16,}}['\"]?$", text):
        return not re.search(r"(?m)examplekey|^```", "\n".join(lines))
    passwords = len(re.findall(rf"(?m)^(?:\w+_)?{_PASSWORD}{value}\S{{4,}}$", text))
    # One line of words may be a form's hint. Several that differ are passphrases.
    phrases = set(re.findall(rf"(?m)^{_PASSWORD}{value}(\w+(?: \w+){{1,6}})$", text))
    passwords += len(phrases) if len(phrases) + passwords > 1 else 0
    return _LINES_PER_PASSWORD * passwords >= len(lines) and bool(re.search(rf"{_ACCOUNT} *[:=]", text))


def _are_recovery_codes(text: str, name: str) -> bool:
    """Such codes look like any serial numbers, so here the name has to agree."""
    codes = re.findall(r"\b(?=[a-z-]{0,20}\d)(?:\w{4,6}(?:[ -]\w{4,6})+|\w{8,16})\b", text)
    is_short = len(text.split()) < 20 * len(codes)
    named = re.search(r"(?:recovery|backup|2fa)[\W_]?codes", name.lower())
    return bool(named) and is_short and len(codes) >= _FEWEST_RECOVERY_CODES
