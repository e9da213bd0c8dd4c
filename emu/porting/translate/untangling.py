"""Gives every loop a single way in, which Python needs: by copying, with flags, or by dispatching."""

from collections.abc import Callable, Iterator

from emu.applesoft.model import Site
from emu.porting.translate.code import compared, truth_of
from emu.porting.translate.graph import Block, Do, Function, copied, ordered, redirect, sources_of

_MOST_COPIED, _MOST_FLAGS = 8, 3  # statements; and ways in besides the main one
DISPATCH = "# These lines jump into one another"  # how the comment on such a loop begins


class Untangler:
    def __init__(
        self, function: Function, flag_for: Callable[[Site], str], fresh: Callable[[str], str]
    ) -> None:
        self._function, self._flag_for, self._fresh = function, flag_for, fresh

    def untangle(self) -> None:
        waiting = [set(ordered(self._function.entry))]
        while waiting:
            for tangle in _cycles(waiting.pop()):
                blocks = ordered(self._function.entry)
                sources = sources_of(blocks)
                ways_in = [it for it in blocks if it in tangle and not tangle.issuperset(sources[it])]
                if len(ways_in) > 1:
                    outside = [block for block in blocks if block not in tangle]
                    waiting.append(self._with_one_way_in(tangle, ways_in, outside))
                else:
                    waiting.append(tangle - {*ways_in[:1]} if ways_in else set())

    def dispatch_everything(self) -> None:
        """Do without any nesting, for a function that has more than Python allows."""
        blocks = ordered(self._function.entry)
        sources = sources_of(blocks)
        self._dispatch([block for block in blocks[1:] if block.exits[1:] or sources[block][1:]], blocks)

    def _with_one_way_in(self, tangle: set[Block], ways_in: list[Block], outside: list[Block]) -> set[Block]:
        """Mend a tangle, and return the blocks that must be looked at again."""
        leads = {
            head: _reached([it for it in ways_in if it is not head], tangle - {head}) for head in ways_in
        }
        head = min(ways_in, key=lambda each: sum(block.size for block in leads[each]))
        if sum(block.size for block in leads[head]) <= _MOST_COPIED:
            copies = copied(leads[head])
            for old, new in copies.items():
                redirect(outside, old, new)
            return tangle | set(copies.values())
        if len(ways_in) > 1 + _MOST_FLAGS:
            self._dispatch(ways_in, [*outside, *tangle])
            return tangle
        head, *others = sorted(ways_in, key=lambda block: block.site.address)
        switch, inner, flags = head, set(tangle), {other: self._flag_for(other.site) for other in others}
        for other, flag in flags.items():
            self._function.entry.statements.append(Do("False", targets=(flag,)))
            arrival = Block(other.site, [Do("False", targets=(flag,))], [other])
            switch = Block(head.site, [], [arrival, switch], truth_of(flag), test_line=head.site.line)
            inner |= {arrival, switch}
        redirect([*outside, *tangle], head, switch)
        for other, flag in flags.items():
            redirect(outside, other, Block(other.site, [Do("True", targets=(flag,))], [switch]))
        return inner - {switch}

    def _dispatch(self, targets: list[Block], blocks: list[Block]) -> None:
        name, numbers = self._fresh("next_line"), dict[Block, int]()
        for target in sorted(targets, key=lambda block: block.site.address):
            number = target.site.line
            while number in numbers.values():
                number += 100_000
            numbers[target] = number
        *earlier, switch = numbers
        for target in reversed(earlier):
            switch = Block(target.site, [], [target, switch], compared(name, "==", str(numbers[target])))
        head = Block(
            switch.site, [Do(f"{DISPATCH}, so `{name}` says which of them is to run next.")], [switch]
        )
        for block in blocks:
            block.exits = [
                Block(block.site, [Do(str(numbers[it]), targets=(name,))], [head]) if it in numbers else it
                for it in block.exits
            ]


def _reached(starts: list[Block], within: set[Block]) -> list[Block]:
    found = starts[:]
    for block in found:
        found += [each for each in dict.fromkeys(block.exits) if each in within and each not in found]
    return found


def _cycles(blocks: set[Block]) -> Iterator[set[Block]]:
    """Yield each largest set of these blocks that can all reach one another."""
    inside = {block: Block(block.site) for block in sorted(blocks, key=lambda each: each.number)}
    for block, twin in inside.items():
        twin.exits = [inside[each] for each in block.exits if each in inside]
    if not inside:
        return
    originals = {twin: block for block, twin in inside.items()}
    order = ordered(Block(next(iter(blocks)).site, exits=list(originals)))[1:]
    sources, seen = sources_of(order), set[Block]()
    for start in order:
        found = [] if start in seen else [start]
        seen.add(start)
        for block in found:
            found += (new := [each for each in dict.fromkeys(sources[block]) if each not in seen])
            seen.update(new)
        if found[1:] or (found and start in start.exits):
            yield {originals[each] for each in found}
