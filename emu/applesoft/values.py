"""Says what values an expression may have, given what is known, and what more is known once it is tested."""

from collections import defaultdict
from collections.abc import Iterator

from emu.applesoft import spans
from emu.applesoft.model import Program, Site
from emu.applesoft.spans import ANY, ZERO, Span
from emu.applesoft.syntax import (
    EQUAL,
    GREATER,
    LESS,
    Binary,
    Comparison,
    Element,
    Function,
    Group,
    Node,
    Number,
    Text,
    Unary,
    UserFunction,
    Variable,
    Whole,
    children,
    is_string,
)
from emu.applesoft.walk import Identity, identity

Term = int  # stands for an expression, the same wherever it is written
Facts = dict[Term, Span]  # each string has a number, and the empty one has 0

_CHANGEABLE = ("RND", "PEEK", "PDL", "POS", "FRE", "USR", "SCRN(")
_MIRRORED = [0, LESS, EQUAL, LESS | EQUAL, GREATER, LESS | GREATER, GREATER | EQUAL, LESS | EQUAL | GREATER]
_ANY_RELATION = LESS | EQUAL | GREATER
_SIGNS = spans.exactly(-1, 0, 1)
DIGIT = spans.exactly(*range(10))


class Values:
    def __init__(self, program: Program) -> None:
        self.ever: defaultdict[Identity, Span] = defaultdict(lambda: ZERO)  # all that a name may ever hold
        self.reads: list[frozenset[Identity]] = []  # for each term
        self._terms: dict[object, Term] = {}
        self._term_of: dict[int, Term | None] = {}  # by the id of a node
        self._strings = {b"": 0}
        self._definitions = dict(program.definitions)

    def of(self, node: Node, site: Site, facts: Facts) -> Span:
        term = self.term(node, site)
        known = facts.get(term) if term is not None else None
        # A test rounds what it compares, so it says too little about a formula's last bits.
        if known and (known.is_whole or isinstance(node, Variable | Element)):
            return known
        match node:
            case Number(value):
                return spans.exactly(value)
            case Text(start, length):
                text = site.body[start : start + length]
                return spans.exactly(self._strings.setdefault(text, len(self._strings)))
            case Variable(key) | Element(Variable(key)):
                return self.ever[key, isinstance(node, Element)]
            case Group(inner):
                return self.of(inner, site, facts)
            case Whole(inner):
                return spans.result_of("INT", self.of(inner, site, facts))
            case Comparison() | Unary("NOT") | Binary("AND" | "OR"):
                return spans.exactly(*(truth for truth in (0, 1) if self.given(node, truth, site, facts)))
            case Unary(keyword, inner) | Function(keyword, (inner,)) if not is_string(node):
                return spans.result_of(keyword, self.of(inner, site, facts))
            case Function("SCRN("):
                return spans.BYTE
            case Binary(symbol, left, right):
                return spans.calculated(symbol, self.of(left, site, facts), self.of(right, site, facts))
            case UserFunction(name, argument):
                return self._call(name.key, self.of(argument, site, facts), facts)
        return ANY

    def given(self, node: Node, truth: int, site: Site, facts: Facts) -> list[Facts]:
        """List the cases in which a condition is true, or false. There are none if it cannot be."""
        match node:
            case Group(inner):
                return self.given(inner, truth, site, facts)
            case Unary("NOT", inner):
                return self.given(inner, not truth, site, facts)
            case Binary("AND" | "OR" as symbol, left, right):
                decides = symbol == "OR"
                undecided = self.given(left, not decides, site, facts)
                cases = [case for each in undecided for case in self.given(right, truth, site, each)]
                cases += self.given(left, truth, site, facts) if truth == decides else []
                return [merged(cases)] if cases else []
            case Comparison(relation, left, right):
                relation = relation if truth else _ANY_RELATION - relation
                return list(self._compared(left, relation, right, site, facts))
        if is_string(node):
            return [facts]
        allowed = spans.satisfying(self._rounded(node, site, facts), LESS | GREATER if truth else EQUAL, ZERO)
        return [self.narrowed(node, allowed, site, facts)] if allowed.pieces else []

    def narrowed(self, node: Node, values: Span, site: Site, facts: Facts) -> Facts:
        term = self.term(node, site)
        return facts if term is None or not self.reads[term] else facts | {term: values}

    def assigned(self, target: Node, values: Span, site: Site, facts: Facts) -> Facts:
        """Forget all that depended on a variable or an array, and take in its new value."""
        if not (name := identity(target)):
            return facts
        reads = self.reads
        kept = {term: known for term, known in facts.items() if name not in reads[term]}
        moves = any(name in reads[term] for term in self._inner_terms(target, site))  # as A(A(1)) does
        return kept if moves else self.narrowed(target, values, site, kept)

    def of_a_key(self, target: Node, site: Site, facts: Facts) -> Facts:
        """Take in that a string has been given one character, whose VAL is a digit."""
        if (term := self.term(target, site)) not in facts or term is None:
            return facts
        return facts | {self._interned((Function, "VAL"), (term,)): DIGIT}

    def term(self, node: Node, site: Site) -> Term | None:
        """Name an expression, unless it may change though no variable does."""
        if id(node) not in self._term_of:
            self._term_of[id(node)] = self._new_term(node, site)
        return self._term_of[id(node)]

    def _new_term(self, node: Node, site: Site) -> Term | None:
        inner = tuple(self._inner_terms(node, site))
        if len(inner) < len(children(node)) or isinstance(node, UserFunction):
            return None
        match node:
            case Group():
                return inner[0]
            case Function(keyword) if keyword in _CHANGEABLE:
                return None
            case Text(start, length):
                label: object = site.body[start : start + length]
            case Number(label) | Unary(label) | Binary(label) | Comparison(label) | Function(label):
                pass
            case _:
                label = identity(node)
        return self._interned((type(node), label), inner, identity(node))

    def _inner_terms(self, node: Node, site: Site) -> Iterator[Term]:
        return (term for child in children(node) if (term := self.term(child, site)) is not None)

    def _interned(self, label: object, inner: tuple[Term, ...], name: Identity | None = None) -> Term:
        term = self._terms.setdefault((label, inner), len(self.reads))
        if term == len(self.reads):
            self.reads.append(frozenset([name] if name else []).union(*(self.reads[each] for each in inner)))
        return term

    def _rounded(self, node: Node, site: Site, facts: Facts) -> Span:
        term = self.term(node, site)
        return facts[term] if term is not None and term in facts else spans.stored(self.of(node, site, facts))

    def _compared(self, left: Node, relation: int, right: Node, site: Site, facts: Facts) -> Iterator[Facts]:
        one, other = self.term(left, site), self.term(right, site)
        if one is not None and other is not None and self.reads[one] and self.reads[other]:
            pair = self._interned("order", (min(one, other), max(one, other)))
            way = relation if one < other else _MIRRORED[relation]
            order = spans.satisfying(facts.get(pair, ZERO if one == other else _SIGNS), way, ZERO)
            if not order.pieces:
                return
            facts = facts | {pair: order}
        if is_string(left) and relation & (LESS | GREATER):  # the strings' numbers are in no order
            relation |= LESS | GREATER
        ours, theirs = self._rounded(left, site, facts), self._rounded(right, site, facts)
        ours = spans.satisfying(ours, relation, theirs)
        theirs = spans.satisfying(theirs, _MIRRORED[relation], ours)
        if ours.pieces and theirs.pieces:
            yield self.narrowed(right, theirs, site, self.narrowed(left, ours, site, facts))

    def _call(self, key: int, argument: Span, facts: Facts) -> Span:
        sites = self._definitions.pop(key, [])  # so that a function which calls itself comes to an end
        result = None if sites else ANY
        for site in sites:
            _, parameter, body = site.actions[0].arguments
            values = self.of(body, site, self.assigned(parameter, spans.stored(argument), site, facts))
            result = spans.union(result, values) if result else values
        self._definitions[key] = sites
        return result or ANY


def merged(cases: list[Facts]) -> Facts:
    """Return what is known whichever of the cases holds."""
    facts, *others = cases
    for other in others:
        shared = ((term, ours, other[term]) for term, ours in facts.items() if term in other)
        facts = {term: ours if ours is theirs else spans.union(ours, theirs) for term, ours, theirs in shared}
    return facts
