"""Finds arithmetic on a string that Applesoft fails to notice, and makes nonsense of."""

from collections.abc import Iterator

from emu.applesoft.syntax import GARBLED, Function
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.trees import nodes


def garbled_comparisons(facts: Facts) -> Iterator[Finding]:
    for line, _, action in facts.steps:
        for node in nodes(action.arguments):
            if isinstance(node, Function) and node.keyword == GARBLED:
                cause = "the operator takes the string before the comparison does, which gives nonsense"
                fix = 'put the comparison in brackets, as in NOT (A$ = "Y")'
                yield line.warning("type-mismatch", line.columns(node.end, node.end + 1), cause, fix)
