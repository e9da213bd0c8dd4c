"""Reads the rules in applesoft.grammar, and expands them at random."""

import re
from functools import cache
from pathlib import Path
from random import Random

from difftest.program import statements, words
from emu.applesoft.tokens import KEYWORDS

Rules = dict[str, dict[str, int]]  # for each name, its choices and their weights

DAMAGED = "damaged-"
_DEEPEST = 4  # how often a rule may be open at once
_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)")
_LOCAL_NAME = re.compile(r"[@~][a-z]\b")
_RISKY = {"POKE", "CALL", "WAIT", "&", "USR", "PR#", "IN#", "HIMEM:", "LOMEM:", "DRAW", "XDRAW", "HPLOT"}
_CASSETTE = {"LOAD", "SAVE", "STORE", "RECALL", "SHLOAD"}
_STRAYS = [word for word in KEYWORDS if word not in _RISKY | _CASSETTE] + list('(),;:"$%.=-1EX#') * 6


@cache
def read_rules() -> Rules:
    rules: Rules = {}
    for row in Path(__file__).with_name("applesoft.grammar").read_text().splitlines():
        if row.endswith(":") and row[0].isalpha():
            choices = rules[row[:-1]] = {}
        elif row.startswith(" "):
            weight, choice = row.split(maxsplit=1)
            choices[choice] = int(weight)
    return rules


class Expander:
    def __init__(self, random: Random, rules: Rules) -> None:
        self._random = random
        self._rules = rules
        self._open: list[str] = []
        self._uses = 0

    def rule(self, name: str) -> str:
        """Expand one of a rule's choices. Its local names gain a number that no other use shares."""
        if name.startswith(DAMAGED):
            return damage(self.rule(name.removeprefix(DAMAGED)), self._random)
        choices = self._rules[name]
        if self._random.random() < (self._open.count(name) / _DEEPEST) ** 1.5:
            choice = next(iter(choices))
        else:
            (choice,) = self._random.choices(list(choices), list(choices.values()))
        self._uses += 1
        self._open.append(name)
        text = self._fill(_LOCAL_NAME.sub(rf"\g<0>{self._uses}_", choice))
        self._open.pop()
        return text

    def _fill(self, template: str) -> str:
        before, brace, rest = template.partition("{")
        if not brace:
            return template
        options, after = _up_to_closing_brace(rest)
        if len(options) > 1:
            middle = self._fill(self._random.choice(options))
        elif limits := _RANGE.fullmatch(options[0]):
            middle = str(self._random.randint(int(limits[1]), int(limits[2])))
        else:
            middle = self.rule(options[0])
        return before + middle + self._fill(after)


def _up_to_closing_brace(text: str) -> tuple[list[str], str]:
    """Return the options between the bars, and what follows the brace."""
    options, depth = [""], 0
    for position, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        if depth < 0:
            return options, text[position + 1 :]
        if character == "|" and not depth:
            options.append("")
        else:
            options[-1] += character
    raise ValueError(f"the grammar leaves a brace open before {text!r}")


def damage(line: str, random: Random) -> str:
    """Return a line with one slip of the kind that typists make: a word lost, doubled, changed or added."""
    parts = statements(line)
    index = random.randrange(len(parts))
    if found := words(parts[index]):
        word, stray = random.choice(found), random.choice(_STRAYS)
        slip = random.choice(["", "", word[0] * 2, stray, stray, stray + word[0], word[0] + stray])
        parts[index] = parts[index][: word.start()] + slip + parts[index][word.end() :]
    return ": ".join(parts)
