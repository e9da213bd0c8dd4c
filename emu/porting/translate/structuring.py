"""Makes nested statements of blocks and jumps, after Ramsey's "Beyond Relooper" (2022).

A block that only one jump leads to goes where that jump is. Any other comes after the block that dominates
it, or after the loop that it leaves. Python has no labels, so a jump that must skip code sets a flag.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from emu.applesoft.model import Site
from emu.porting.translate.code import Test, truth_of
from emu.porting.translate.graph import Block, Do, Role, loop_of, ordered, sources_of
from emu.porting.translate.tree import If, Loop, Suite, Try

_LONGEST_WAY_OUT = 15  # statements that may stay inside the loop which they follow

Label = tuple[Block, bool]  # a block, and whether it is reached by going round its loop


@dataclass(eq=False)
class _Jump:
    label: Label
    marker: Do  # empty, unless the jump has to set its label's flag


_Part = tuple[Suite, list[_Jump]]  # some code, and the jumps that run off its end


class Structure:
    def __init__(self, entry: Block, flag_for: Callable[[Site], str]) -> None:
        self._flag_for = flag_for
        self.flags: dict[Label, str] = {}
        self.guarded: list[Block] = []  # the blocks that a flag may skip
        blocks = ordered(entry)
        self._order = {block: number for number, block in enumerate(blocks)}
        self._sources = sources_of(blocks)
        self._loops = {
            head: loop_of(head, ends, self._sources)
            for head in blocks
            if (ends := [each for each in self._sources[head] if self._order[each] >= self._order[head]])
            or head.loop
        }
        self._inside, self._after = (
            defaultdict[Block, list[Block]](list),
            defaultdict[Block, list[Block]](list),
        )
        self._scopes: dict[Block, Block | None] = {}  # the loop that each placed block is written in
        self._breaks = defaultdict[Block, list[_Jump]](list)
        self._place(blocks)
        self.suite = self._tree(entry, None)[0]

    def _place(self, blocks: list[Block]) -> None:
        order, dominators = self._order, dict[Block, Block]()

        def common(one: Block, other: Block) -> Block:
            while one is not other:
                one, other = (
                    (dominators[one], other) if order[one] > order[other] else (one, dominators[other])
                )
            return one

        earlier = {
            block: [each for each in self._sources[block] if order[each] < order[block]]
            for block in blocks[1:]
        }
        sizes = {block: block.size for block in blocks}
        for block, sources in earlier.items():
            dominators[block] = reduce(common, sources)
        for block in reversed(earlier):
            sizes[dominators[block]] += sizes[block]
        ways_out = defaultdict[Block, list[Block]](list)
        for block, sources in earlier.items():
            left = (
                head for head, body in self._loops.items() if dominators[block] in body and block not in body
            )
            if loop := next(left, None):
                (self._after if sources[1:] else ways_out)[loop].append(block)
            elif sources[1:]:
                self._inside[dominators[block]].append(block)
        for loop, exits in ways_out.items():
            longest = max(reversed(exits), key=lambda each: sizes[each])
            is_only = not (self._after[loop] or loop.loop)
            self._after[loop] += [
                it for it in exits if sizes[it] > _LONGEST_WAY_OUT or (it is longest and is_only)
            ]
            self._after[loop].sort(key=lambda each: order[each])

    def _tree(self, block: Block, loop: Block | None) -> _Part:
        if block not in self._loops:
            return self._sequence(lambda: self._own(block, loop), self._inside[block], loop)
        return self._sequence(lambda: self._loop(block, loop), self._after[block], loop)

    def _sequence(self, first: Callable[[], _Part], followers: list[Block], loop: Block | None) -> _Part:
        self._scopes |= dict.fromkeys(followers, loop)
        suite, pending = first()
        for block in followers:
            entering = [jump for jump in pending if jump.label == (block, False)]
            skipping = [jump for jump in pending if jump not in entering]
            code, pending = self._tree(block, loop)
            if skipping:
                self.guarded.append(block)
                is_entered = self._cost(entering) <= self._cost(skipping)
                code = [If(self._any(entering) if is_entered else self._any(skipping).opposite, code)]
            suite, pending = suite + code, skipping + pending
        return [*self._lowered([(block, False) for block in followers]), *suite], pending

    def _own(self, block: Block, loop: Block | None) -> _Part:
        branches = [self._branch(block, each, loop) for each in block.exits]
        suites, pending = [suite for suite, _ in branches], [jump for _, jumps in branches for jump in jumps]
        if block.attempt:
            *attempt, catch = block.attempt
            return [*block.statements, Try(attempt, [catch, *suites[1]], suites[0], block.test_line)], pending
        if block.test:
            test = If(block.test, suites[0], suites[1], block.test_line)
            if block.exits[0].site.address > block.exits[1].site.address:  # keep to the listing's order
                test = If(block.test.opposite, suites[1], suites[0], block.test_line)
            return [*block.statements, test], pending
        return [*block.statements, *(suites[0] if suites else ())], pending

    def _loop(self, head: Block, outer: Block | None) -> _Part:
        def start() -> _Part:
            return self._branch(head, head.exits[0], head) if head.loop else self._own(head, head)

        body = self._sequence(start, self._inside[head], head)[0]
        otherwise, pending = self._branch(head, head.exits[1], outer) if head.loop else ([], [])
        suite: Suite = [Loop(head.loop, self._lowered([(head, True)]) + body, otherwise, head.site.line)]
        ways = defaultdict[str, list[_Jump]](list, {"": pending} if pending else {})
        for jump in self._breaks.pop(head, []):
            ways[self._way_to(jump.label, outer)].append(jump)
        usual = "" if "" in ways else max(ways, key=lambda way: self._cost(ways[way]), default="")
        suite += [
            If(self._any(jumps), [Do(way, role=Role.LEAVE)]) for way, jumps in ways.items() if way != usual
        ]
        if outer:
            self._breaks[outer] += ways.get("break", [])
        return suite + [Do(usual, role=Role.LEAVE)] * bool(usual), ways[""]

    def _branch(self, source: Block, target: Block, loop: Block | None) -> _Part:
        is_back = self._order[target] <= self._order[source]
        if not is_back and target not in self._scopes:
            return self._tree(target, loop)
        jump = _Jump((target, is_back), Do(""))
        if (way := self._way_to(jump.label, loop)) == "break" and loop:
            self._breaks[loop].append(jump)
        return ([jump.marker, Do(way, role=Role.LEAVE)], []) if way else ([jump.marker], [jump])

    def _way_to(self, label: Label, loop: Block | None) -> str:
        """Return the word that leads to a label, or nothing if the way there is straight on."""
        block, is_back = label
        if is_back:
            return "continue" if block is loop else "break"
        return "" if self._scopes[block] is loop else "break"

    def _cost(self, jumps: list[_Jump]) -> int:
        labels = {jump.label for jump in jumps}
        return sum(not jump.marker.text for jump in jumps) + len(labels) + len(labels - self.flags.keys())

    def _any(self, jumps: list[_Jump]) -> Test:
        """Have some jumps set flags, and return the test for any of them."""
        for jump in jumps:
            if jump.label not in self.flags:
                self.flags[jump.label] = self._flag_for(jump.label[0].site)
            jump.marker.text, jump.marker.targets = "True", (self.flags[jump.label],)
        tests = map(truth_of, dict.fromkeys(self.flags[jump.label] for jump in jumps))
        return reduce(lambda one, other: one.joined("or", other), tests)

    def _lowered(self, labels: list[Label]) -> Suite:
        return [
            Do("False", role=Role.FLAG, targets=(self.flags[label],))
            for label in labels
            if label in self.flags
        ]
