"""Writes PRINT as Python: as a print, or as a command for the disk."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from emu.applesoft.model import Site
from emu.applesoft.syntax import Action, Function, Join, Node, Text, is_string
from emu.applesoft.walk import Identity, constant, identity, nodes
from emu.porting.translate.code import Code, Level, Type, call, interpolated
from emu.porting.translate.expressions import Expressions, UntranslatableError
from emu.porting.translate.graph import Do, Role, printing
from emu.porting.translate.routines import Routines, may_fail

VERBS = ("PRINT", "TAB(", "SPC(", "COMMA", "NEWLINE")

_COMMAND = re.compile(r"\r?\x04")
_UNSEEN = re.compile(r"[^ -~\a\b\n\r]")
_FOR_TEXT_FILES = re.compile(r" *(OPEN|READ|WRITE|APPEND|POSITION|CLOSE|DELETE|RENAME|NOMON|$)")
_KEEPS_THE_COLUMN = (
    "LET",
    "IF",
    "GOTO",
    "GOSUB",
    "RETURN",
    "FOR",
    "NEXT",
    "REM",
    "DIM",
    "DEF",
    "DATA",
    "NOTHING",
)


class Printer:
    def __init__(self, routines: Routines) -> None:
        self._routines = routines
        self._in_mid_row = _in_mid_row(routines)
        values = defaultdict[Identity | None, set[str | None]](set)
        for site in routines.ways:
            for action in (it for it in site.actions if it.verb in ("LET", "REPLY", "READ", "GET")):
                values[identity(action.arguments[0])].add(_fixed(action.arguments[-1], site))
        # The variables that may start a disk command, each with all its values.
        self._starters = {
            name: its for name, its in values.items() if any("\x04" in (it or "") for it in its)
        }
        self.uses_the_disk = any(map(self._openings, routines.ways))
        self.needs_the_screen = False

    def statements(self, site: Site, actions: Sequence[Action], python: Expressions) -> list[Do]:
        if openings := self._openings(site):
            return _disk_command(site, actions, openings, python)
        pieces = [list(self._pieces(site, action, python)) for action in actions]
        groups: list[list[str | Code]] = [[]]
        for action, its in zip(actions, pieces, strict=True):
            # What comes before must be on the screen first, if this looks at the screen or may be trapped.
            looks = any(
                isinstance(it, Function) and it.keyword in ("POS", "PEEK") for it in nodes(action.arguments)
            )
            groups += [[]] * (looks or (site in self._routines.guarded and bool(action.arguments)))
            groups[-1] = groups[-1] + [it for it in its if it != ""]
        is_risky = may_fail(site) or bool(site.calls("POS") or site.calls("PEEK"))
        return [printing(each, site.line, Role.RISKY if is_risky else Role.PLAIN) for each in groups if each]

    def _pieces(self, site: Site, action: Action, python: Expressions) -> Iterator[str | Code]:
        if action.verb == "PRINT":
            for piece in python.pieces(action.arguments[0]):
                yield _as_shown(piece) if isinstance(piece, str) else piece
            self.needs_the_screen |= any(
                python.span(it.arguments[0]).low > 127 and constant(it.arguments[0]) is None
                for it in site.calls("CHR$")
            )
        elif action.verb in ("COMMA", "NEWLINE"):
            self.needs_the_screen |= action.verb == "COMMA"
            yield "\t" if action.verb == "COMMA" else "\n"
        else:
            count = python.index(node := action.arguments[0])
            is_first = (
                action is site.actions[0] and site not in self._in_mid_row and python.span(node).low >= 1
            )
            if action.verb == "TAB(" and not is_first:
                self.needs_the_screen = True
                yield call("tab", Type.STR, count)
            elif (count := count.plus(-(action.verb == "TAB("))).constant is not None and count.constant < 5:
                yield " " * count.constant
            else:
                yield Code(f'" " * {count.at(Level.SIGN)}', Type.STR, Level.PRODUCT)

    def _openings(self, site: Site) -> set[str | None]:
        """List what a PRINT may begin with, if that can be the Ctrl-D that starts a disk command."""
        if site.verb != "PRINT" or not is_string(first := site.actions[0].arguments[0]):
            return set()
        while isinstance(first, Join) and _fixed(first, site) is None:
            first = first.left
        if identity(first) in self._starters:
            return self._starters[identity(first)]
        pieces = (_fixed(it.arguments[0], site) or "" for it in site.actions[:2] if it.verb == "PRINT")
        return {found[0]} if (found := _COMMAND.match("".join(pieces))) else set()


def _disk_command(
    site: Site, actions: Sequence[Action], openings: set[str | None], python: Expressions
) -> list[Do]:
    is_plain = all(_COMMAND.fullmatch(each or "") for each in openings)
    if not is_plain or [it.verb for it in actions if it.verb != "PRINT"] != ["NEWLINE"]:
        raise UntranslatableError("a disk command that is put together in pieces")
    pieces = [piece for action in actions[:-1] for piece in python.pieces(action.arguments[0])]
    pieces = pieces[isinstance(pieces[0], Code) :]
    while pieces and isinstance(pieces[0], str):
        pieces[0] = pieces[0].lstrip("\r\x04")
        if pieces[0]:
            break
        del pieces[0]
    if pieces and not (isinstance(pieces[0], str) and _FOR_TEXT_FILES.match(pieces[0].upper())):
        raise UntranslatableError(f"the disk command {interpolated(pieces).text}")
    command = Do(f"dos({interpolated(pieces).text * bool(pieces)})", site.line)
    return [printing(["\n"], site.line)] * ("\r\x04" in openings) + [command]


def _as_shown(text: str) -> str:
    """Leave out the control characters that the Apple passes over, since a terminal would obey them."""
    text = "".join(chr(ord(each) % 128) for each in text)
    if "\r\x04" in text:
        raise UntranslatableError("a disk command in the middle of a PRINT")
    return _UNSEEN.sub("", text).replace("\r", "\n")


def _fixed(node: Node, site: Site) -> str | None:
    """Return the value of a string that is written out."""
    match node:
        case Text():
            return site.text(node)
        case Function("CHR$", (code,)) if (number := constant(code)) is not None:
            return chr(int(number) % 128)
        case Join(left, right) if None not in (both := (_fixed(left, site), _fixed(right, site))):
            return "".join(filter(None, both))
    return None


def _in_mid_row(routines: Routines) -> set[Site]:
    """Find the statements that may begin while the cursor is not at the start of a row."""

    def leaves_it_there(site: Site) -> bool:
        return site.verb in _KEEPS_THE_COLUMN or site.verb.startswith(("ON ", "START READ"))

    def ends_the_row(site: Site) -> bool:
        return site.verb in ("INPUT", "HOME") or site.actions[-1].verb == "NEWLINE"

    waiting = [site for site in routines.ways if not (leaves_it_there(site) or ends_the_row(site))]
    found, seen = set(routines.handlers), set(waiting := waiting + routines.handlers)
    for site in waiting:
        found.update(following := routines.runs_next(site))
        waiting += (new := [each for each in following if leaves_it_there(each) and each not in seen])
        seen.update(new)
    return found
