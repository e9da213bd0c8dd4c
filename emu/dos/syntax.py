"""Parses the text of a disk command, such as `BLOAD PICTURE,A$2000`, into a Command."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from emu.disk.volume import NAME_LENGTH, DiskError, Fault


class Form(NamedTuple):
    """The arguments that a command accepts, and whether only a running program may give it."""

    keywords: str = ""  # the letters that may follow a comma, as L does in OPEN F,L30
    names: int = 1
    needs_a_name: bool = True
    needs_a_program: bool = False
    numbers: range | None = None  # if it takes a bare number


class Command(NamedTuple):
    verb: str
    names: tuple[str, ...] = ()
    values: Mapping[str, int] = {}  # by keyword. A bare number is under "#"
    whole_name: str = ""  # before DOS cut it short; a folder's files can have longer names

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""


class UnfitError(DiskError):
    """A command's arguments do not fit its Form. A typed line like that, such as RUN 10, goes to BASIC."""

    def __init__(self, has_wrong_keyword: bool = False) -> None:
        super().__init__(Fault.SYNTAX_ERROR)
        self.has_wrong_keyword = has_wrong_keyword


_SLOTS = Form(names=0, numbers=range(17))
_RANGES = {
    **{"S": range(1, 8), "D": range(1, 3), "V": range(255), "L": range(1, 32768), "A": range(65536)},
    **dict.fromkeys("RB", range(32768)),
}
_KEYWORD = re.compile(r"([CIO])|(.)(\$[0-9A-F]*|[0-9]*)(?:,|\Z)|", re.DOTALL)


class Grammar:
    """The syntax of DOS 3.3's commands. Spaces are ignored, except inside a file's name."""

    forms: Mapping[str, Form] = {
        **dict.fromkeys(("INIT", "LOAD", "SAVE", "RUN", "CHAIN"), Form("SDV")),
        **dict.fromkeys(("DELETE", "LOCK", "UNLOCK", "VERIFY"), Form("SDV")),
        **dict.fromkeys(("BLOAD", "BRUN"), Form("SDVA")),
        **dict.fromkeys(("READ", "WRITE"), Form("RB", needs_a_program=True)),
        **dict.fromkeys(("CATALOG", "FP"), Form("SDV", names=0)),
        **dict.fromkeys(("MON", "NOMON"), Form("CIO", names=0)),
        **dict.fromkeys(("PR#", "IN#"), _SLOTS),
        "BSAVE": Form("SDVAL"),
        "RENAME": Form("SDV", names=2),
        "OPEN": Form("SDVL", needs_a_program=True),
        "APPEND": Form("SDV", needs_a_program=True),
        "POSITION": Form("R", needs_a_program=True),
        "CLOSE": Form(needs_a_name=False),
        "EXEC": Form("SDVR"),
        "MAXFILES": Form(names=0, numbers=range(1, 17)),
        "INT": Form(names=0),
    }
    ranges: Mapping[str, range] = _RANGES
    overflow = Fault.SYNTAX_ERROR  # for a number that is too large to hold

    def __init__(self) -> None:
        longest_first = sorted(self.forms, key=len, reverse=True)
        self._verbs = re.compile(" *(" + "|".join(" *".join(verb) for verb in longest_first) + ")")

    def split(self, text: str) -> tuple[str, str]:
        """Split text into the verb that it begins with (empty if there is none) and the rest."""
        found = self._verbs.match(text)
        return (found[1].replace(" ", ""), text[found.end() :]) if found else ("", text)

    def parse(self, verb: str, rest: str) -> Command:
        form, names, values = self.forms[verb], [], {}
        whole_name = rest.partition(",")[0].strip(" ")
        for _ in range(form.names):
            name, _, rest = rest.partition(",")
            if name.strip(" ") or form.needs_a_name:
                names.append(self._name(name.lstrip(" ")))
        rest = rest.replace(" ", "")
        if form.numbers:
            rest = "#" + rest
        while rest := rest.lstrip(","):
            keyword, value, rest = self._keyword(rest, form)
            values[keyword] = value
        return Command(verb, tuple(names), values, whole_name if names else "")

    def _name(self, text: str) -> str:
        if text[:1] < "@":
            raise UnfitError
        return text[:NAME_LENGTH].rstrip(" ")

    def _keyword(self, text: str, form: Form) -> tuple[str, int, str]:
        """Read the keyword that the text starts with, and return it with its value and the rest."""
        allowed = form.numbers if text[0] == "#" else self.ranges.get(text[0])
        found = _KEYWORD.match(text)
        assert found
        if text[0] not in form.keywords + "#" and (allowed or found[1]):
            raise UnfitError(has_wrong_keyword=True)
        if found[1]:
            return found[1], 1, text[1:]
        if not (allowed and found[2]):
            raise DiskError(Fault.SYNTAX_ERROR)
        value = int(found[3][1:] or "0", 16) if found[3].startswith("$") else int(found[3] or "0")
        if value >= max(allowed.stop, 65536):
            raise DiskError(self.overflow)
        if value not in allowed:
            raise DiskError(Fault.RANGE_ERROR)
        return found[2], value, text[found.end() :]


class ProdosGrammar(Grammar):
    """The syntax of ProDOS's commands. Case and spaces are ignored."""

    forms: Mapping[str, Form] = {
        **dict.fromkeys(("LOAD", "SAVE", "DELETE", "LOCK", "UNLOCK", "STORE", "RESTORE", "-"), Form("SDV")),
        **dict.fromkeys(("RUN", "CHAIN"), Form("SDV@")),
        **dict.fromkeys(("BLOAD", "BSAVE", "BRUN"), Form("SDVABELT")),
        **dict.fromkeys(("READ", "WRITE"), Form("RFB", needs_a_program=True)),
        **dict.fromkeys(("OPEN", "APPEND"), Form("SDVLT", needs_a_program=True)),
        **dict.fromkeys(("CAT", "CATALOG", "PREFIX", "VERIFY"), Form("SDVT", needs_a_name=False)),
        **dict.fromkeys(("CLOSE", "FLUSH"), Form(needs_a_name=False)),
        **dict.fromkeys(("FRE", "BYE"), Form(names=0)),
        **dict.fromkeys(("PR#", "IN#"), _SLOTS._replace(keywords="A")),
        "NOMON": Form("CIO", names=0),
        "RENAME": Form("SDV", names=2),
        "CREATE": Form("SDVT"),
        "POSITION": Form("RF", needs_a_program=True),
        "EXEC": Form("SDVRF"),
    }
    ranges: Mapping[str, range] = {
        **_RANGES,
        **dict.fromkeys("LREF@", range(65536)),
        "T": range(256),
        "B": range(2**24),
    }
    overflow = Fault.RANGE_ERROR

    def __init__(self, types: Mapping[int, str]) -> None:
        super().__init__()
        self._codes = {f",T{name}": f",T{code}" for code, name in types.items()}

    def split(self, text: str) -> tuple[str, str]:
        return super().split(text.upper())

    def parse(self, verb: str, rest: str) -> Command:
        rest = rest.replace(" ", "")
        if self.forms[verb].numbers and rest.startswith("A"):
            rest = f",{rest}"  # an address in place of the slot
        if self.forms[verb].names < 2:
            rest = re.sub(",T[A-Z]{3}", lambda found: self._codes.get(found[0], found[0]), rest)
        return super().parse(verb, rest)

    def _name(self, text: str) -> str:
        if not text[:1].isalpha() and text[:1] != "/":
            raise UnfitError
        if text != "/" and not re.fullmatch(r"/?([A-Z][A-Z0-9.]{0,14}(/|\Z))+", text):
            raise DiskError(Fault.SYNTAX_ERROR)
        return text
