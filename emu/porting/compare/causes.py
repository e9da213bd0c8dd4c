"""Runs the listing again up to a difference, to say what it decided just before, and with which values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from emu.applesoft.model import Site
from emu.applesoft.numerals import format_number
from emu.applesoft.syntax import Comparison, Element, Function, Node, Variable, children
from emu.applesoft.walk import identity, nodes
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import Difference
from emu.porting.formulas import APPLESOFT, DOUBLES, FAILURES, Formulas
from emu.porting.subject import Subject

_DECISIONS_SHOWN, _MOST_VALUES, _MOST_PLACES = 3, 8, 8
_STEPS_LOOKED_AT = 2000  # before the difference, for rounding and for the last decision


def cause_of(subject: Subject, trial: Trial, difference: Difference) -> tuple[str, ...]:
    """Return sentences about the last decisions, any rounding, the line's values and the draws."""
    return (*_Witness(subject, trial, *difference.steps).sentences(), *_draws(trial, difference))


class _Witness:
    def __init__(self, subject: Subject, trial: Trial, agreed: int, last: int) -> None:
        """The two sides agreed up to one step of the listing's trail, and differ in another."""
        self._subject, self._program, self._trail = subject, subject.program, trial.listing.trail
        self._agreed, self._last = agreed, last
        self._machine, draws = subject.started(trial.listing.script)
        memory = self._machine.bus.memory
        self._ours, self._theirs = (Formulas(self._program, draws, memory, it) for it in (APPLESOFT, DOUBLES))

    def sentences(self) -> list[str]:
        sites = {
            step: self._site(step) for step in range(max(self._last - _STEPS_LOOKED_AT, 0), self._last + 1)
        }
        decisions = [step for step, site in sites.items() if site and site.is_decision and step < self._last]
        recent = [step for step in decisions if step > self._agreed] or decisions[-1:]
        shown = list({self._trail[step]: step for step in recent}.values())
        shown = sorted(shown)[-_DECISIONS_SHOWN:]
        setters = {self._setter(node, self._last) for node in _operands(self._site(self._last))}
        suspects = {*recent, *setters, *range(max(self._agreed + 1, min(sites)), self._last + 1)}
        sentences, roundings, step = list[str](), dict[str, None](), -1

        def visit(_: int) -> bool:
            nonlocal step
            if site := self._site(step := step + 1):
                if step in suspects:
                    roundings.update(dict.fromkeys(self._roundings(site)))
                values = self._values(site, step) if step in shown or step == self._last else ""
                if step in shown:
                    sentences.append(
                        f"line {site.line} {self._decision(site, step)}{values and ', with '}{values}"
                    )
                elif values:
                    sentences.append(f"line {site.line} used {values}")
            return step >= self._last

        self._machine.follow(visit, round(self._subject.max_seconds * CYCLES_PER_SECOND))
        return [*sentences, *list(roundings)[-_DECISIONS_SHOWN:]]

    def _site(self, step: int) -> Site | None:
        return self._program.get(self._trail[step]) if 0 <= step < len(self._trail) else None

    def _decision(self, site: Site, step: int) -> str:
        test = site.spelling(site.actions[0].arguments[0])
        following = self._trail[step + 1] if step + 1 < len(self._trail) else None
        if site.verb == "IF":
            return f"found {test} {'true' if following == site.onward else 'false'}"
        went = self._program[following].line if following and following in site.jumps else None
        return f"went {f'to line {went}' if went is not None else 'straight on'} for ON {test}"

    def _values(self, site: Site, step: int) -> str:
        found: dict[str, tuple[str, str]] = {}
        for node in _operands(site):
            with suppress(*FAILURES):
                value, name = _shown(_value(self._ours, node, site)), site.spelling(node)
                if isinstance(node, Element):
                    subscripts = (_shown(_value(self._ours, each, site)) for each in node.subscripts)
                    name = f"{node.array.name}({','.join(subscripts)})"
                setter = self._site(self._setter(node, step)) if isinstance(node, Variable) else None
                found.setdefault(name, (f"{name} = {value}", f" (from line {setter.line})" if setter else ""))
        origins = groupby(list(found.values())[:_MOST_VALUES], lambda each: each[1])
        return ", ".join(", ".join(value for value, _ in values) + origin for origin, values in origins)

    def _setter(self, node: Node, before: int) -> int:
        """Find the step that last set a variable, or return -1."""
        setters = {
            at
            for at, site in self._program.items()
            if any(use.role == "set" and use.identity == identity(node) for use in site.uses())
        }
        return next((step for step in range(before - 1, -1, -1) if self._trail[step] in setters), -1)

    def _roundings(self, site: Site) -> Iterator[str]:
        for node in site.nodes() if site.verb != "DEF" else ():
            if isinstance(node, Comparison) or (isinstance(node, Function) and node.keyword == "INT"):
                with suppress(*FAILURES):
                    if _value(self._ours, node, site) != _value(self._theirs, node, site):
                        yield self._rounding(node, site)

    def _rounding(self, node: Node, site: Site) -> str:
        both = [(it, _value(self._ours, it, site), _value(self._theirs, it, site)) for it in children(node)]
        side, ours, theirs = max(both, key=lambda each: abs(each[1] - each[2]))
        outcome = _value(self._ours, node, site)
        result = ("false", "true")[bool(outcome)] if isinstance(node, Comparison) else _shown(outcome)
        return (
            f"rounding alone makes {site.spelling(node)} {result} in line {site.line}: "
            f"{site.spelling(side)} is {ours:.12g} in Applesoft, and {theirs:.12g} with doubles"
        )


def _operands(site: Site | None) -> list[Node]:
    """List the variables, elements and random numbers that a statement reads."""
    actions = [action for action in site.actions if action.verb != "REPLY"] if site else []
    found = nodes(argument for action in actions for argument in action.arguments[action.verb == "LET" :])
    return [
        node for node in found if identity(node) or (isinstance(node, Function) and node.keyword == "RND")
    ]


def _value(formulas: Formulas, node: Node, site: Site) -> Any:
    if not (formula := formulas.of(node, site)):
        raise LookupError
    return formula()


def _shown(value: Any) -> str:
    return f'"{value}"' if isinstance(value, str) else format_number(float(value))


def _draws(trial: Trial, difference: Difference) -> Iterator[str]:
    ours, theirs = difference.drawn
    if ours or theirs:
        lines = (f"line {draw.line}" for draw in trial.listing.draws[:ours])
        yield f"the listing's random numbers so far: {_tally(lines)}"
        if theirs is not None:
            yield f"the port's: {_tally(draw.place for draw in (trial.port.draws or ())[:theirs])}"


def _tally(places: Iterable[str]) -> str:
    counts = [f"{count} at {place}" for place, count in Counter(places).items()]
    return ", ".join(counts[:_MOST_PLACES]) + ", ..." * (len(counts) > _MOST_PLACES) or "none"
