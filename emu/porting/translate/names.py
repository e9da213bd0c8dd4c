"""Names a port's variables and functions: as the user says, or from the listing's remarks and prompts."""

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from emu.applesoft.model import Program, Site
from emu.applesoft.names import Kind, key_name, kind_of, name_key
from emu.applesoft.walk import Identity, identity
from emu.errors import InputError
from emu.host.decoding import read_text
from emu.porting.translate.picking import helper_names

Named = Identity | int  # a variable, an array or a function; or the line of a subroutine

_OURS = "main error choice holds place open_loops this_loop has_left left_for step l"
_FILLERS = """A AN THE OF TO FOR IN ON AT IS ARE BE DO DOES YOU YOUR I WE IT THIS THAT WHAT WHICH HOW MANY
MUCH WOULD LIKE WANT WISH WILL PLEASE ENTER INPUT TYPE GIVE ME NOW OK AND OR SUBROUTINE ROUTINE SUB YES NO
WITH BY HAVE FROM WAS AM OUT"""
_MEANING = re.compile(
    r"\W*([A-Z][A-Z0-9]*[$%]?)(\([^)]*\))? *(?:=|:| IS | ARE | REPRESENTS | HOLDS | CONTAINS )(.*)"
)
# The answers on offer, as in WHAT SIDE -- ITALY(1), ALLIES(2), or all of a row that goes on with them.
_BEYOND_THE_QUESTION = re.compile(r"(--|: *\w|\(|\w+\(\d\)).*")
_ENTRY = re.compile(
    r"""\s*(["']?)(\d+|(?:FN ?)?[A-Z][A-Z0-9]*[$%]?(?:\(\))?)\1\s*=\s*(["']?)(\w+)\3\s*""", re.I | re.A
)
_MOST_WORDS, _LONGEST, _LARGEST_FILE = 3, 24, 1 << 20


class Names:
    def __init__(self, program: Program, given: Mapping[Named, str]) -> None:
        self._program, self._given = program, given
        self._taken = reserved() | set(given.values())
        spellings: dict[Identity, str] = {}
        for use in (use for site in program.values() for use in site.uses()):
            spellings[use.identity] = max(
                spellings.get(use.identity, ""), use.variable.name.rstrip("$%"), key=len
            )
        meant = dict(self._from_prompts()) | dict(self._from_remarks())
        self._names = {name: given[name] for name in spellings if name in given}
        for name in sorted(
            spellings.keys() - given.keys(), key=lambda name: (name[1], kind_of(name[0]).value, name)
        ):
            own = spellings[name].lower()
            own = f"fn_{own}" if kind_of(name[0]) is Kind.FUNCTION else own
            wishes = (
                [meant[name], f"{meant[name]}_{own}"] if name in meant and len(spellings[name]) <= 2 else []
            )
            self._names[name] = self.fresh(*wishes, own, f"{own}_{_suffix(name)}")
        self.strangers = [each for each in given if each not in spellings and each not in program.line_starts]

    def __getitem__(self, name: Identity) -> str:
        return self._names[name]

    def by_name(self) -> dict[str, Identity]:
        return {name: key for key, name in self._names.items() if kind_of(key[0]) is not Kind.FUNCTION}

    def fresh(self, *wishes: str) -> str:
        """Take the first name that is free, or number the last."""
        numbered = (f"{wishes[-1]}_{number}" for number in range(2, len(self._taken) + 3))
        name = next(each for each in (*wishes, *numbered) if each not in self._taken)
        self._taken.add(name)
        return name

    def of_routine(self, entry: Site, remark: str) -> str:
        if entry.line in self._given:
            return self._given[entry.line]
        words = _words(remark) or self._deed(entry) or self._sort_of(entry)
        return self.fresh(*[words] * bool(words), f"{words or 'subroutine'}_{entry.line}")

    def of_place(self, site: Site, remark: str) -> str:
        """Name a flag that means that the program is on its way to a statement."""
        words = _words(remark) or self._deed(site, 1).partition("_")[2]
        return self.fresh(*[f"to_{words}"] * bool(words), f"to_line_{site.line}")

    def _deed(self, entry: Site, reach: int = 3) -> str:
        near = [
            site for site in self._program.ahead(entry, reach + 1)[: reach + 1] if site.block == entry.block
        ]
        texts = (" ".join(site.literals()) for site in near if site.verb in ("PRINT", "INPUT"))
        words = next(filter(None, map(_words, texts)), "")
        return f"{'ask' if any(site.verb == 'INPUT' for site in near) else 'say'}_{words}" * bool(words)

    def _sort_of(self, entry: Site) -> str:
        verbs = [site.verb for site in self._program.ahead(entry, 3)[:3]]
        return "pause" if verbs == ["FOR", "NEXT", "RETURN"] else "ask_for_key" * ("START GET" in verbs[:2])

    def _from_remarks(self) -> Iterator[tuple[Identity, str]]:
        for site in self._program.values():
            if (found := _MEANING.match(remark_of(site).upper())) and (
                words := _words(found[3].partition(" FOR ")[0], keeps=("YOUR",))
            ):
                yield (name_key(found[1]), bool(found[2])), words

    def _from_prompts(self) -> Iterator[tuple[Identity, str]]:
        """Name a variable after its question, if nothing else gives it a value."""
        asked: dict[Identity, set[str]] = {}
        last = None
        for site in self._program.values():
            targets = [
                identity(it.arguments[0])
                for it in site.actions
                if it.verb in ("REPLY", "LET", "FOR", "READ", "GET")
            ]
            question = site if site.literals() or not last or last.verb != "PRINT" else last
            words = _words(_BEYOND_THE_QUESTION.sub("", " ".join(question.literals())), from_the_end=True)
            for name in filter(None, targets):
                if site.verb != "LET" or name not in {
                    use.identity for use in site.uses() if use.role == "read"
                }:
                    asked.setdefault(name, set()).add(
                        words if site.verb == "INPUT" and len(targets) == 1 else ""
                    )
            last = site if site.verb != "REM" else last
        return ((name, min(its)) for name, its in asked.items() if len(its) == 1 and min(its))


def reserved() -> set[str]:
    return {*keyword.kwlist, *dir(builtins), *helper_names(), *_OURS.split()}


def remark_of(site: Site) -> str:
    text = site.body[site.actions[0].position + 1 :] if site.verb == "REM" else b""
    return re.sub(r"[^ -~]", " ", bytes(byte & 0x7F for byte in text).decode()).strip()


def read_names(path: Path) -> dict[Named, str]:
    """Read rows such as `S1 = score`, `P$() = players`, `FN R = roll` and `1100 = choose`."""
    names: dict[Named, str] = {}
    for number, row in enumerate(read_text(path, _LARGEST_FILE).splitlines(), 1):
        if not (row := row.partition("#")[0].strip()):
            continue
        if not (found := _ENTRY.fullmatch(row)):
            raise InputError(
                f"{path}, line {number}: write a BASIC name or a line number, =, and a Python name"
            )
        key, name = _named(found[2].upper()), found[4]
        if not name.isidentifier() or name in reserved() or name in names.values() or key in names:
            cause = (
                f"{found[2]} has a name already"
                if key in names
                else f"the name {name} cannot be used, or is taken"
            )
            raise InputError(f"{path}, line {number}: {cause}")
        names[key] = name
    return names


def label(name: Named) -> str:
    return f"line {name}" if isinstance(name, int) else key_name(name[0]) + "()" * name[1]


def _named(text: str) -> Named:
    if text.isdecimal():
        return int(text[:9])
    if re.match(r"FN ?[A-Z]", text):
        return name_key(text[2:].strip().removesuffix("()")) | Kind.FUNCTION.value, False
    return name_key(text.removesuffix("()")), text.endswith("()")


def _suffix(name: Identity) -> str:
    kind = {Kind.STRING: "text", Kind.INTEGER: "int"}.get(kind_of(name[0]), "value")
    return kind + "s" * name[1]


def _words(text: str, from_the_end: bool = False, keeps: Iterable[str] = ()) -> str:
    """Make a name of the first few words that say something, or the last."""
    every = re.findall(r"[A-Z]+", text.upper().replace("'", ""))
    words = [word for word in every if (word not in _FILLERS.split() and len(word) > 1) or word in keeps]
    words = words[-(_MOST_WORDS - 1) :] if from_the_end else words[:_MOST_WORDS]
    while len("_".join(words)) > _LONGEST:
        words.pop(0 if from_the_end else -1)
    return "_".join(words).lower()
