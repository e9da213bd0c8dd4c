"""Writes as Python each statement that does not jump."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from emu.applesoft.model import END, Site
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.syntax import (
    Action,
    Binary,
    Element,
    Fault,
    Function,
    Node,
    Variable,
    is_string,
)
from emu.applesoft.walk import constant, identity, nodes
from emu.porting.translate import hardware, printing
from emu.porting.translate.code import Code, Level, Type, call, interpolated, quoted, whole
from emu.porting.translate.data import Data
from emu.porting.translate.expressions import Expressions, UntranslatableError
from emu.porting.translate.graph import Do, Role
from emu.porting.translate.kinds import Kinds
from emu.porting.translate.names import Names
from emu.porting.translate.routines import Routines

ZEROS = {Type.INT: "0", Type.FLOAT: "0.0", Type.STR: '""', Type.REAL: "Real(0)"}
UNDIMMED = whole(11)

_SILENT = ("REM", "DATA", "START READ", "END READ", "START GET", "END GET", "REPLY", "END INPUT")


def new_array(kind: Type, extents: Sequence[Code]) -> str:
    *outer, last = extents
    text = f"[{ZEROS[kind]}] * {last.at(Level.SIGN)}"
    for extent in reversed(outer):
        text = f"[{text} for _ in range({extent.text})]"
    return text


def fault_in(action: Action) -> Fault | None:
    faults = (node for node in nodes(action.arguments) if isinstance(node, Fault))
    if action.verb == "DEF":  # one in the formula waits for a call; the heading may lack a bracket or its =
        faults = (it for it in faults if it.position < action.end + it.expected.startswith("'"))
    return next(faults, None)


class Statements:
    def __init__(self, kinds: Kinds, names: Names, routines: Routines) -> None:
        self._kinds, self._names, self._program = kinds, names, kinds.reach.program
        self.printer, self.data = printing.Printer(routines), Data(self._program)
        self.untranslated: dict[Site, str] = {}

    def python(self, site: Site) -> Expressions:
        return Expressions(site, self._kinds, self._names)

    def of(self, site: Site) -> list[Do]:
        """Translate a statement, as far as any mistake in it."""
        actions = list(takewhile(lambda action: not fault_in(action), site.actions))
        try:
            if site.verb in printing.VERBS and actions:
                return self.printer.statements(site, actions, self.python(site))
            return [each for action in actions for each in self._of(site, action, self.python(site))]
        except UntranslatableError as error:
            return [Do(self.refusal(site, error), site.line)]

    def refusal(self, site: Site, error: UntranslatableError) -> str:
        self.untranslated[site] = str(error)
        read = (use.identity for use in site.uses() if use.role == "read" and site.verb != "DEF")
        names = [self._names[each] for each in dict.fromkeys(read) if kind_of(each[0]) is not Kind.FUNCTION]
        return f"untranslated({', '.join([quoted(f'{error}, in line {site.line}'), *names])})"

    def clear(self, line: int) -> list[Do]:
        return [Do("", line, Role.CLEAR), *[Do("restore()", line)] * bool(self.data.rows)]

    def _of(self, site: Site, action: Action, python: Expressions) -> Iterator[Do]:
        verb, arguments, line = action.verb, action.arguments, site.line
        if verb == "LET":
            yield from self._let(site, arguments[0], arguments[1], python)
        elif verb == "INPUT":
            yield from self._input(site, python)
        elif verb in ("READ", "GET"):
            yield Do(self._taken(verb, arguments[0]), line, targets=(python.value(arguments[0]).text,))
        elif verb == "DIM" and isinstance(array := arguments[0], Element):
            extents, name = [python.index(each).plus(1) for each in array.subscripts], (array.array.key, True)
            role = Role.PLAIN if python.has_effects(array) else Role.PURE
            yield Do(new_array(self._kinds.of(name), extents), line, role, (self._names[name],))
        elif verb == "DEF":
            if isinstance(function := arguments[0], Variable) and self._program.definitions[function.key][1:]:
                words = self._names[function.key, False]
                yield Do(f"{words}_{site.address}", line, targets=(f"formulas[{quoted(words)}]",))
        elif verb == "CLEAR":
            yield from self.clear(line)
        elif verb not in (*_SILENT, "DIM") and (text := self._hardware(site, action, python)):
            yield Do(text, line)

    def _let(self, site: Site, target: Node, value: Node, python: Expressions) -> Iterator[Do]:
        if (
            isinstance(value, Function)
            and value.keyword == "FRE"
            and identity(target) not in self._kinds.read
        ):
            return  # it only tidies Applesoft's strings
        place = python.value(target)
        code = python.value(value) if place.type is Type.STR else python.stored(value, place.type)
        role = Role.PLAIN if python.has_effects(value) or python.has_effects(target) else Role.PURE
        if isinstance(target, Element) and python.has_effects(target) and python.has_effects(value):
            # Applesoft finds the element before it works out the value, and Python does not.
            indexes = [python.index(each).text for each in target.subscripts]
            yield Do(f"[{', '.join(indexes)}]", site.line, targets=("place",))
            brackets = "".join(f"[place[{count}]]" for count in range(len(indexes)))
            place = place._replace(text=self._names[target.array.key, True] + brackets)
        elif isinstance(value, Binary) and value.operator in "+-*/" and not python.has_effects(target):
            rest, symbol = python.value(value.right), value.operator
            if code.type is Type.INT and code.level is Level.SUM and code.text.startswith(f"{place.text} + "):
                rest, symbol = Code(code.text.removeprefix(f"{place.text} + "), Type.INT), "+"
            if (
                code.text
                == f"{place.text} {symbol} {rest.at((Level.SUM if symbol in '+-' else Level.PRODUCT) + 1)}"
            ):
                yield Do(rest.text, site.line, role, (place.text,), f"{symbol}=")
                return
        if code.text != place.text:
            yield Do(code.text, site.line, role, (place.text,))

    def _input(self, site: Site, python: Expressions) -> Iterator[Do]:
        prompt = [interpolated(python.pieces(each)) for each in site.actions[0].arguments]
        targets = [it.arguments[0] for it in site.actions if it.verb == "REPLY" and not fault_in(it)]
        places = [python.value(each) for each in targets]
        if len(places) == 1:
            asked = call("ask_text" if is_string(targets[0]) else "ask_number", Type.STR, *prompt)
            yield Do(self._kept(asked, places[0].type), site.line, targets=(places[0].text,))
        elif places:
            kinds = (Code("str" if is_string(each) else "float", Type.STR) for each in targets)
            asked = call("ask", Type.STR, *(prompt or [Code('"?"', Type.STR)]), *kinds)
            yield Do(asked.text, site.line, targets=tuple(each.text for each in places))
            for place in (each for each in places if each.type in (Type.INT, Type.REAL)):
                yield Do(self._kept(place, place.type), site.line, Role.SPARE, (place.text,))

    def _taken(self, verb: str, target: Node) -> str:
        """Write what READ or GET gives a variable."""
        kind = self._kinds.of(identity(target) or (0, False))
        if verb == "GET":
            key = "read_key()" if self.printer.uses_the_disk else "get_key()"
            return key if kind is Type.STR else self._kept(Code(f"number_of_key({key})", Type.FLOAT), kind)
        if kind is Type.STR:
            return "read_item()" if self.data.is_all_text else "str(read_item())"
        return (
            "read_number()"
            if kind is Type.INT and self.data.is_whole
            else self._kept(Code("read_number()", Type.FLOAT), kind)
        )

    def _kept(self, code: Code, kind: Type) -> str:
        return {Type.INT: f"math.floor({code.text})", Type.REAL: f"Real({code.text})"}.get(kind, code.text)

    def _hardware(self, site: Site, action: Action, python: Expressions) -> str:
        verb, arguments = action.verb, action.arguments
        address = python.address(arguments[0]) if arguments else None
        if verb in hardware.STATEMENTS:
            form: str | None = hardware.STATEMENTS[verb]
        elif verb == "POKE":
            setting = address, python.address(arguments[1])
            form = hardware.SETTINGS.get(setting, hardware.POKES.get(address or 0))
            form = "" if address == 216 and form and not self._kinds.reach.flow.handlers else form
        elif (
            verb == "WAIT"
            and address == hardware.KEYBOARD
            and [constant(it) for it in arguments[1:]] == [128]
        ):
            is_needless = (after := self._program.get(site.onward or END)) and after.verb == "START GET"
            form = "" if is_needless else "keyboard(wait=True)"
        elif verb in ("PR#", "IN#"):
            form = "" if address == 0 else None
        else:
            form = hardware.CALLS.get(address or 0) if verb == "CALL" else None
        if form is None:
            raise UntranslatableError(" ".join([verb, ",".join(map(site.spelling, arguments))]).strip())
        if "{}" not in form:
            return form
        value = python.index(arguments[-1])
        return (
            form.replace("{} + 1", value.plus(1).text)
            .replace("- {}", f"- {value.at(Level.PRODUCT)}")
            .replace("{}", value.text)
        )
