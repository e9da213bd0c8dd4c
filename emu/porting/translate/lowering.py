"""Turns the main program, or one subroutine, into blocks of Python with jumps between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from emu.applesoft.errors import Error
from emu.applesoft.model import END, Site
from emu.applesoft.names import key_name
from emu.porting.translate.code import Level, Test, compared, quoted, truth_of
from emu.porting.translate.counting import Counting
from emu.porting.translate.expressions import UntranslatableError
from emu.porting.translate.graph import Block, Do, Function, Role, ordered
from emu.porting.translate.kinds import Kinds
from emu.porting.translate.loops import Loops, counter_of
from emu.porting.translate.names import Names
from emu.porting.translate.routines import Routines
from emu.porting.translate.statements import Statements, fault_in


class Shared(NamedTuple):
    """What the functions of one port have in common."""

    kinds: Kinds
    names: Names
    routines: Routines
    statements: Statements
    remarks: dict[Site, list[str]]  # the comments that go before each statement
    function_at: Callable[[Site], Function]
    endings: set[Site]  # parts of the main program that become functions, since several places jump to them


class Lowering:
    def __init__(self, function: Function, shared: Shared, is_main: bool) -> None:
        self._function, self._shared, self._is_main = function, shared, is_main
        self._routines, self._program = routines, program = shared.routines, shared.kinds.reach.program
        self._blocks: dict[Site, Block] = {}
        self._waiting: list[Site] = []
        self.countings: dict[Site, Counting] = {}

        def inside(sites: list[Site]) -> list[Site]:
            return [each for each in sites if is_main or not routines.is_an_exit(each)]

        self._loops = Loops(
            function.site,
            program,
            lambda site: inside(routines.following(site)),
            lambda site: inside(routines.on_error(site)),
            lambda site: inside(routines.jumps_out(site)),
        )
        self._resumes: list[Block] = []
        function.entry.exits = [self._block(function.site)]
        while self._waiting or self._resumes:
            if self._waiting:
                self._lower(self._waiting.pop())
            else:
                self._resume(self._resumes.pop())
        every = (
            it for block in ordered(function.entry) for it in (*block.statements, *(block.attempt or ()))
        )
        if self._loops.listed and any("open_loops" in each.text for each in every):
            function.entry.statements = [Do("[]", targets=("open_loops: list[tuple[str, int]]",))]
        if any(site.verb == "RESUME" for site in self._blocks):
            self.countings.clear()  # RESUME jumps into the middle of loops

    def _block(self, site: Site) -> Block:
        if site not in self._blocks:
            self._blocks[site] = Block(site)
            self._waiting.append(site)
        return self._blocks[site]

    def _goto(self, source: Site, address: int | None) -> Block:
        target = self._program.get(address or END)
        if not target or target not in self._routines.ways:
            return self._end(source)
        if not self._is_main and self._routines.is_an_exit(target):
            return self._return(source, target)
        if self._is_main and target in self._shared.endings and target is not self._function.site:
            return Block(
                target, [Do("", source.line, callee=self._shared.function_at(target))], [self._end(source)]
            )
        if not self._is_main and self._routines.is_a_tail_call(self._function.site, source, target):
            return self._call(source, target, self._return(source))
        return self._block(target)

    def _end(self, site: Site) -> Block:
        end = Do("", site.line, Role.RETURN) if self._is_main else Do("sys.exit()", site.line, Role.LEAVE)
        return Block(site, [end])

    def _return(self, site: Site, target: Site | None = None) -> Block:
        exits = self._routines.exits[self._function.site]
        outcome = (
            str(target is not None) if len(exits) == 1 else str(_number_of(target, exits) if target else 0)
        )
        return Block(site, [Do(outcome if exits else "", site.line, Role.RETURN)])

    def _fail(self, site: Site, error: Error) -> Block:
        message = quoted(f"?{error.message} ERROR IN {site.line}")
        if site in self._routines.guarded:
            return Block(site, [self._catch(site, f"BasicError({message})")], [self._handler(site)])
        return Block(site, [Do(f"fail({message})", site.line, Role.LEAVE)])

    def _catch(self, site: Site, error: str) -> Do:
        has_resume = any(each.verb == "RESUME" for each in self._routines.ways)
        place = _number_of(site, sorted(self._routines.guarded, key=lambda each: each.address))
        return Do(
            f"trap.catch({error}, {site.line}{f', {place}' * (has_resume and place != site.line)})", site.line
        )

    def _handler(self, site: Site) -> Block:
        cases = [
            (compared("trap.handler", "==", str(it.line)), self._goto(site, it.address))
            for it in self._routines.handlers
        ]
        return _chain(site, cases[:-1], cases[-1][1]) if cases else self._end(site)

    def _resume(self, block: Block) -> None:
        every = sorted(self._routines.guarded, key=lambda each: each.address)
        ifs = {it.onward: it for it in self._blocks if it.verb == "IF"}

        def start_of(site: Site) -> Site:
            """What follows a THEN is part of its IF, which runs again too."""
            test = ifs.get(site.address)
            return start_of(test) if test and test.line == site.line else site

        cases = [
            (compared("trap.place", "==", str(_number_of(it, every))), self._blocks[start_of(it)])
            for it in every
            if it in self._blocks
        ]
        block.exits = [
            _chain(block.site, cases, Block(block.site, [Do('fail("?SYNTAX ERROR")', 0, Role.LEAVE)]))
        ]

    def _then(self, site: Site, statements: list[Do], following: Block) -> Block:
        """Run some statements, and go on. If an error in them may be trapped, they go in a `try`."""
        if site not in self._routines.guarded or not statements:
            return Block(site, statements, [following])
        attempt = [*statements, self._catch(site, "error")]
        return Block(site, [], [following, self._handler(site)], attempt=attempt, test_line=site.line)

    def _lower(self, site: Site) -> None:
        self._function.lines.add(site.line)
        block = self._blocks[site]
        block.statements = [Do(f"# {remark}") for remark in self._shared.remarks.get(site, ())]
        try:
            block.exits = [] if site.verb == "RESUME" else [self._meaning(site)]
        except (
            UntranslatableError
        ) as error:  # in a test or a loop; what it guards is kept, for porting by hand
            refusal = self._shared.statements.refusal(site, error)
            first, *others = [
                self._goto(site, at) for at in dict.fromkeys([*site.jumps, *self._routines.ways[site]])
            ]
            block.statements.append(Do(refusal, site.line, targets=("choice",) * bool(others)))
            block.exits = [
                _chain(
                    site, [(compared("choice", "==", str(n)), it) for n, it in enumerate(others, 1)], first
                )
            ]
        self._resumes += [block] * (site.verb == "RESUME")

    def _meaning(self, site: Site) -> Block:
        verb, fault = site.verb, next(filter(None, map(fault_in, site.actions)), None)
        if fault and verb in ("IF", "FOR", "GOTO", "GOSUB", "RUN", "ON GOTO", "ON GOSUB", "ONERR"):
            return self._fail(site, fault.error)
        if verb == "IF":
            return self._if(site)
        if verb in ("ON GOTO", "ON GOSUB"):
            return self._on(site)
        if verb in ("GOTO", "GOSUB"):
            return self._jump(site, site.jumps[0])
        if verb == "RUN":
            start = self._jump(site, site.jumps[0] if site.jumps else self._program.first)
            return Block(site, self._shared.statements.clear(site.line) + self._forget_loops(), [start])
        if verb in ("RETURN", "POP") and self._is_main:
            return Block(site, self._forget_loops(), [self._fail(site, Error.RETURN_WITHOUT_GOSUB)])
        if verb in ("RETURN", "POP"):
            after = self._program[site.onward] if verb == "POP" and site.onward else None
            return self._return(site, after) if after or verb == "RETURN" else self._end(site)
        if verb in ("END", "STOP", "NEW"):
            return self._end(site)
        if verb == "FOR":
            return self._for(site)
        if verb == "NEXT":
            return self._next(site, 0)
        if verb == "ONERR":
            if not site.jumps[0]:
                raise UntranslatableError("ONERR for a line that is not there")
            statements = [Do(str(self._program[site.jumps[0]].line), site.line, targets=("trap.handler",))]
        else:
            statements = self._shared.statements.of(site) + self._forget_loops() * (verb == "CLEAR")
        return self._then(
            site, statements, self._fail(site, fault.error) if fault else self._goto(site, site.onward)
        )

    def _forget_loops(self) -> list[Do]:
        return [Do("open_loops.clear()")] * bool(self._loops.listed)

    def _if(self, site: Site) -> Block:
        python, node = self._shared.statements.python(site), site.actions[0].arguments[0]
        test, ways = python.test(node), self._routines.ways[site]
        targets = [at for at in dict.fromkeys([site.onward, site.otherwise]) if (at or END) in ways]
        exits, first = [self._goto(site, at) for at in targets], list[Do]()
        if len(exits) < 2:
            effects = [Do(test.text, site.line, targets=("_",))] * (
                python.has_effects(node) or site in self._routines.guarded
            )
            return self._then(site, effects, exits[0] if exits else self._end(site))
        if site in self._routines.guarded:
            first, test = [Do(test.text, site.line, targets=("holds",))], truth_of("holds")
        return self._then(site, first, Block(site, [], exits, test, test_line=site.line))

    def _on(self, site: Site) -> Block:
        python, node = self._shared.statements.python(site), site.actions[0].arguments[0]
        choice, values, first = python.index(node), python.span(node), list[Do]()
        numbers: dict[int | None, list[int]] = {}
        for number, address in enumerate(site.jumps, 1):
            if values.holds(number) and (address is None or address in self._routines.ways[site]):
                numbers.setdefault(address, []).append(number)
        is_complete = bool(numbers) and values.low >= 1 and values.high <= len(site.jumps)
        if site.verb == "ON GOTO" and site.onward and not is_complete:
            numbers.pop(site.onward, None)  # any other number goes there too
        name = choice.at(Level.BITS)
        if (
            (not name.isidentifier() and len(numbers) - is_complete > 1)
            or python.has_effects(node)
            or site in self._routines.guarded
        ):
            name = "choice" if len(numbers) > is_complete else "_"
            first = [Do(choice.text, site.line, targets=(name,))]
        cases = [
            (
                compared(name, "in", str(tuple(its))) if its[1:] else compared(name, "==", str(its[0])),
                self._jump(site, at),
            )
            for at, its in numbers.items()
        ]
        otherwise = cases.pop()[1] if is_complete else self._goto(site, site.onward)
        return self._then(site, first, _chain(site, cases, otherwise))

    def _jump(self, site: Site, address: int | None) -> Block:
        if address is None:
            return self._fail(site, Error.UNDEFD_STATEMENT)
        if "GOSUB" not in site.verb:
            return self._goto(site, address)
        if self._routines.is_an_exit(entry := self._program[address]):
            return Block(site, self._forget_loops(), [self._goto(site, address)])
        returns = self._routines.can_return(entry)
        return self._call(site, entry, self._goto(site, site.onward) if returns else None)

    def _call(self, site: Site, entry: Site, back: Block | None) -> Block:
        exits = self._routines.exits[entry]
        cases = [
            (
                compared("left_for", "==", str(_number_of(target, exits)))
                if exits[1:]
                else truth_of("has_left"),
                Block(
                    site,
                    self._forget_loops() * (target not in self._routines.following(site)),
                    [self._goto(site, target.address)],
                ),
            )
            for target in exits
        ]
        otherwise = back or (cases.pop()[1] if cases else None)
        outcome = ("left_for" if exits[1:] else "has_left",) * bool(cases)
        call = Do(
            "",
            site.line,
            Role.PLAIN if otherwise else Role.LEAVE,
            outcome,
            callee=self._shared.function_at(entry),
        )
        return Block(site, [call], [_chain(site, cases, otherwise)] if otherwise else [])

    def _counting(self, loop: Site) -> Counting:
        if loop not in self.countings:
            self.countings[loop] = Counting(loop, self._shared.statements.python(loop), self._shared.names)
        return self.countings[loop]

    def _for(self, site: Site) -> Block:
        counting = self._counting(site)
        statements = counting.start(has_a_next=any(site in loops for loops in self._loops.matches.values()))
        if site in self._loops.listed:
            statements.append(
                Do(f"open_loop(open_loops, {quoted(_key_of(site))}, {self._place_of(site)})", site.line)
            )
        counting.opening = self._then(site, statements, self._goto(site, site.onward))
        counting.is_plain = site not in self._loops.listed and site not in self._routines.guarded
        return counting.opening

    def _place_of(self, loop: Site) -> int:
        return _number_of(loop, sorted(self._loops.listed, key=lambda each: each.address))

    def _next(self, site: Site, index: int) -> Block:
        if index == len(site.actions):
            return self._goto(site, site.onward)
        if fault := fault_in(action := site.actions[index]):
            return self._fail(site, fault.error)
        loops = sorted(filter(None, self._loops.matches[site, index]), key=lambda each: each.address)
        if not loops:
            return self._fail(site, Error.NEXT_WITHOUT_FOR)
        after, is_listed = self._next(site, index + 1), loops[0] in self._loops.listed
        after = Block(site, [Do("open_loops.pop()", site.line)] * is_listed, [after])
        turns = [self._turn(loop, site, after) for loop in loops]
        if not is_listed:
            return turns[0]
        counter = [quoted(_key_of(loops[0]))] * len(action.arguments)
        find = Do(
            f"next_loop({', '.join(['open_loops', *counter])})",
            site.line,
            targets=("this_loop",) * bool(loops[1:]),
        )
        tests = (compared("this_loop", "==", str(self._place_of(loop))) for loop in loops)
        return self._then(site, [find], _chain(site, list(zip(tests, turns[:-1], strict=False)), turns[-1]))

    def _turn(self, loop: Site, site: Site, after: Block) -> Block:
        try:
            return self._counting(loop).turn(site, self._goto(site, loop.onward), after)
        except UntranslatableError:  # its FOR has stopped the port already
            return after


def _key_of(loop: Site) -> str:
    return key_name((counter_of(loop) or (0,))[0])


def _number_of(site: Site, sites: Sequence[Site]) -> int:
    """Stand for one of some statements by its line, unless that is 0 or another of them has it."""
    is_first = next((each for each in sites if each.line == site.line), site) is site
    return site.line if is_first and site.line else 100_000 + site.address


def _chain(site: Site, cases: Sequence[tuple[Test, Block]], otherwise: Block) -> Block:
    for test, block in reversed(cases):
        otherwise = Block(site, [], [block, otherwise], test, test_line=site.line)
    return otherwise
