"""Puts a port together: its functions, its shared variables, its DATA and its helpers."""

import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from emu.applesoft.model import Program, Site
from emu.applesoft.reach import Reach
from emu.applesoft.syntax import Fault, UserFunction
from emu.applesoft.walk import identity, nodes
from emu.errors import InputError
from emu.listing import Listing
from emu.porting.translate.code import quoted
from emu.porting.translate.expressions import (
    Expressions,
    UntranslatableError,
    definitions_used,
    free_variables,
)
from emu.porting.translate.graph import (
    Block,
    Do,
    Function,
    Role,
    ordered,
)
from emu.porting.translate.kinds import Kinds
from emu.porting.translate.lowering import Lowering, Shared
from emu.porting.translate.names import Named, Names, label, remark_of
from emu.porting.translate.picking import pick
from emu.porting.translate.routines import Routines
from emu.porting.translate.scopes import Scopes, names_in
from emu.porting.translate.shaping import TooTangledError, shaped
from emu.porting.translate.statements import UNDIMMED, ZEROS, Statements, fault_in, new_array
from emu.porting.translate.untangling import DISPATCH

_RECURSION_NEEDED = 50_000  # for a program that fills the Apple's memory with one function
_MOST_TRIES = 3  # at making functions of the program's endings
_ABOUT = "The number at the end of a row is the line of the listing that it comes from."
HELPERS = "# What follows stands in for Applesoft itself."


class Translation(NamedTuple):
    text: str  # valid Python, which a formatter has yet to see
    untranslated: list[tuple[int, str]]  # each line, and what it needs
    mistakes: list[int]  # the lines where the listing, and so the port, would fail
    dead: list[int]  # the lines that can never run, and were left out
    doubtful: list[int]  # those where doubles may give other output
    dispatch_loops: int
    uses_the_disk: bool
    strangers: list[str]  # the names that were given, but that the listing does not have


def translate(
    listing: Listing,
    title: str = "an Applesoft listing",
    is_exact: bool = False,
    given: Mapping[Named, str] | None = None,
) -> Translation:
    if not listing.lines:
        raise InputError("the listing has no lines to translate")
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _RECURSION_NEEDED))
    try:
        return _plainest(Reach(Program(listing.lines)), title, is_exact, given or {})
    finally:
        sys.setrecursionlimit(usual)


def _plainest(reach: Reach, title: str, is_exact: bool, given: Mapping[Named, str]) -> Translation:
    kinds, routines, endings = Kinds(reach, is_exact), Routines(reach), set[Site]()
    try:
        for _ in range(_MOST_TRIES):
            port = _Port(kinds, routines, given, set(endings))
            translation = port.translation(title)
            if port.better_endings <= endings:
                break
            endings |= port.better_endings
        compile(translation.text, "port.py", "exec")
    except (SyntaxError, MemoryError, TooTangledError) as error:
        if isinstance(error, SyntaxError) and "too many" not in error.msg:  # levels of nesting
            raise
        return _Port(kinds, routines, given, set()).translation(title, is_flat=True)
    return translation


class _Port:
    def __init__(
        self, kinds: Kinds, routines: Routines, given: Mapping[Named, str], endings: set[Site]
    ) -> None:
        self._endings, self.better_endings = endings, set[Site]()  # those that would spare a flag
        self._reach = reach = kinds.reach
        self._kinds, self._routines = kinds, routines
        self._names = Names(reach.program, given)
        self._variables = self._names.by_name()
        self._statements = Statements(self._kinds, self._names, self._routines)
        self._remarks = _remarks(reach)
        self._functions = [Function("main", self._routines.main, Block(self._routines.main))]
        self._subroutines: dict[Site, Function] = {}
        self._ranks = {use.identity: use.subscripts for site in reversed(reach.facts) for use in site.uses()}

    def translation(self, title: str, is_flat: bool = False) -> Translation:
        parts = self._kinds, self._names, self._routines, self._statements, self._remarks
        shared, mains = Shared(*parts, self._function_at, self._endings), self._endings
        lowerings = [Lowering(it, shared, it.name == "main" or it.site in mains) for it in self._functions]
        scopes = Scopes(self._functions, set(self._variables))
        for function, lowering in zip(self._functions, lowerings, strict=True):
            for counting in lowering.countings.values() if not is_flat else ():
                counting.make_for(function, scopes.writes)
        formulas = list(self._formulas())
        arrays = {name for name, (_, is_array) in self._variables.items() if is_array}
        scopes.settle(arrays & {name for text in formulas for name in names_in(text)}, arrays, self._zero)
        declarations = "\n".join(self._declared(name) for name in sorted(scopes.shared))
        functions = sorted(self._functions, key=lambda each: (each.name != "main", each.site.address))
        code = "\n\n\n".join([*(self._text_of(each, scopes, is_flat) for each in functions), *formulas])
        program = self._reach.program
        return Translation(
            self._file(title, declarations, code),
            sorted({(site.line, what) for site, what in self._statements.untranslated.items()}),
            sorted(
                {
                    site.line
                    for site in self._reach.facts
                    if None in site.jumps or any(map(fault_in, site.actions))
                }
            ),
            sorted(set(program.code_lines) - set(self._reach.lines)),
            [] if self._kinds.is_exact else self._kinds.doubtful_lines(),
            code.count(DISPATCH),
            self._statements.printer.uses_the_disk,
            [label(each) for each in self._names.strangers],
        )

    def _function_at(self, entry: Site) -> Function:
        if entry not in self._subroutines:
            name = self._names.of_routine(entry, self._remark_at(entry))
            self._subroutines[entry] = Function(
                name, entry, Block(entry), len(self._routines.exits.get(entry, ()))
            )
            self._functions.append(self._subroutines[entry])
        return self._subroutines[entry]

    def _remark_at(self, site: Site) -> str:
        near = self._reach.program.ahead(site, 8)
        first = next((each for each in near if each.verb not in ("REM", "NOTHING")), site)
        return next((each for each in self._remarks.get(first, ()) if any(map(str.isalpha, each))), "")

    def _type_of(self, name: str) -> str:
        kind, rank = self._kinds.of(self._variables[name]).value, self._ranks.get(self._variables[name], 0)
        return "list[" * rank + kind + "]" * rank

    def _zero(self, name: str) -> Do:
        kind, rank = self._kinds.of(self._variables[name]), self._ranks.get(self._variables[name], 0)
        return Do(
            new_array(kind, [UNDIMMED] * rank) if rank else ZEROS[kind], role=Role.PURE, targets=(name,)
        )

    def _declared(self, name: str) -> str:
        """Declare a shared variable. An array's DIM moves here, if it has only one, of a fixed size."""
        blocks = [block for function in self._functions for block in ordered(function.entry)]
        dims = [(block, it) for block in blocks for it in block.statements if it.targets == (name,)]
        value = self._zero(name).text
        if (
            self._variables[name][1]
            and len(dims) == 1
            and not any(site.verb in ("CLEAR", "RUN") for site in self._reach.facts)
            and not names_in(dims[0][1].text) - {"range", "_", "Real"}
        ):
            block, dim = dims[0]
            block.statements.remove(dim)
            value = dim.text
        return f"{name}: {self._type_of(name)} = {value}"

    def _text_of(self, function: Function, scopes: Scopes, is_flat: bool) -> str:
        parameters = ", ".join(f"{name}: {self._type_of(name)}" for name in function.parameters)
        types = [self._type_of(name) for name in function.results]
        result = (
            ("bool", "int")[function.outcomes > 1]
            if function.outcomes
            else f"tuple[{', '.join(types)}]"
            if types[1:]
            else "".join(types) or "None"
        )
        first, last = min(function.lines), max(function.lines)
        about = f"Line {first}." if first == last else f"Lines {first} to {last}."
        exits = (
            [str(site.line) for site in self._routines.exits.get(function.site, ())]
            if function.outcomes
            else []
        )
        about += (
            f" Says whether it has jumped to line {exits[0]}."
            if len(exits) == 1
            else " Returns the line that it has jumped to, or 0." * bool(exits)
        )
        declared = scopes.declared_in(function)
        start = [f"def {function.name}({parameters}) -> {result}:", f'    """{about}"""']
        start += [f"    global {', '.join(declared[at : at + 6])}" for at in range(0, len(declared), 6)]
        rows, flagged = shaped(function, self._names, self._remark_at, is_flat)
        self.better_endings.update(filter(self._routines.is_an_ending, flagged))
        return "\n".join([*start, *rows])

    def _formulas(self) -> Iterator[str]:
        """Write a function for each DEF FN that is called."""
        kind, program = self._kinds.fraction.value, self._reach.program
        called = (node for site in self._reach.facts if site.verb != "DEF" for node in site.nodes())
        roots = [node for node in called if isinstance(node, UserFunction)]
        inner = nodes(body for _, body in definitions_used([*roots], self._kinds))
        keys = {node.function.key for node in (*roots, *inner) if isinstance(node, UserFunction)}
        for key in sorted(keys | {it for it, sites in program.definitions.items() if sites[1:]}):
            name, every = self._names[key, False], program.definitions.get(key, [])
            sites = [site for site in every if not fault_in(site.actions[0])]
            free = [self._names[each.key, False] for each in free_variables(key, self._kinds)]
            if every[1:] or not sites:
                result = f"formulas[{quoted(name)}](*values)" if sites else 'fail("?UNDEF\'D FUNCTION ERROR")'
                yield f"def {name}(*values: object) -> {kind}:\n    return {result}"
            for site in sites:
                yield self._formula(site, f"{name}_{site.address}" if every[1:] else name, free)

    def _formula(self, site: Site, name: str, free: list[str]) -> str:
        _, parameter, body = site.actions[0].arguments
        own, kind = identity(parameter) or (0, False), self._kinds.fraction
        python, argument = Expressions(site, self._kinds, self._names, own), self._names[own]
        try:
            is_sound = not any(isinstance(node, Fault) for node in nodes([body]))
            result = python.real(body).text if is_sound else f'fail("?SYNTAX ERROR IN {site.line}")'
        except UntranslatableError as error:
            result = self._statements.refusal(site, error)
        others = "".join(f", {'_' * (each == argument)}{each}: {self._type_of(each)}" for each in free)
        start = f"def {name}({argument}: {kind.value}{others}) -> {kind.value}:"
        return f'{start}\n    """Line {site.line}."""\n    return {result}'

    def _file(self, title: str, declarations: str, code: str) -> str:
        is_exact = self._kinds.is_exact
        start = 'if __name__ == "__main__":\n'
        imports, helpers = pick(f"{declarations}\n{code}", is_exact)
        if self._statements.printer.needs_the_screen or "class Screen" in helpers:
            start += "    sys.stdout = screen\n"
        if "class BasicError" in helpers:
            start += (
                '    try:\n        main()\n    except BasicError as error:\n        sys.exit(f"\\n{error}")'
            )
        else:
            start += "    main()"
        imports, helpers = pick(f"{declarations}\n{code}\n{start}", is_exact)
        data = self._statements.data.source() if "DATA[" in helpers else ""
        about = f'"""A port of {quoted(title)[1:-1]}.\n\n{_ABOUT}\n"""'
        head = "\n\n".join(filter(None, [about, imports, data, declarations]))
        return (
            "\n\n\n".join(filter(None, [head, code, helpers and f"{HELPERS}\n\n\n{helpers}", start])) + "\n"
        )


def _remarks(reach: Reach) -> dict[Site, list[str]]:
    """Give each REM to the statement that follows it, or to the first of its own line."""
    remarks, waiting, firsts = dict[Site, list[str]](), list[str](), dict[int, Site]()
    for site in reach.program.values():
        if remark := remark_of(site).strip("*-=_ "):
            (remarks[firsts[site.line]] if site.line in firsts else waiting).append(remark)
        elif site.verb not in ("REM", "NOTHING", "DATA") and site in reach.facts:
            firsts.setdefault(site.line, site)
            remarks[site], waiting = waiting, []
    return remarks
