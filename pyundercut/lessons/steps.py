"""Splits a lesson's Markdown into prose and steps.

A step starts with a comment, which a reader of the page does not see. Its first line is the label for a
button, and each further line is something to do in the inspector, as actions.py describes:

    <!-- step: Stop at line 300
    break 300
    type 1
    -->

Straight after it may come a block of commands, which are done first, and then a `text` block that quotes what
the step prints or shows. Words in bold are quoted from the product too, and a test holds both kinds to it.

A paragraph that starts with `*In a window:*` or `*In the page:*` is for the reader who has that front end.
"""

import re
from typing import NamedTuple

from pyundercut.lessons.actions import Action, read_command, read_inspection

_STEP = re.compile(
    r"<!-- step: (?P<label>[^\n]+?)\s(?P<inspections>(?<=\n).*?)?-->\n"
    r"(?:\n```(?:ba)?sh\n(?P<command>.*?)\n```\n)?"
    r"(?:\n```text\n(?P<printed>.*?)\n```\n)?",
    re.DOTALL,
)


class LessonStep(NamedTuple):
    label: str
    actions: tuple[Action, ...]
    printed: str

    def excerpt(self, output: str) -> str:
        """Keep only the paragraphs that the lesson quotes, since the others may give a later answer away."""
        quoted = set(filter(None, self.printed.splitlines()))
        paragraphs = [each for each in output.split("\n\n") if quoted & set(each.splitlines())]
        return "\n\n".join(paragraphs) or output


Parts = tuple[str | LessonStep, ...]  # each string is Markdown


def for_the_page(markdown: str) -> str:
    return re.sub(r"(?m)^\*In a window:\*(.+\n?)+|^\*In the page:\* ", "", markdown)


def read_parts(markdown: str) -> Parts:
    parts: list[str | LessonStep] = []
    start = 0
    for step in _STEP.finditer(markdown):
        command = [read_command(step["command"])] if step["command"] else []
        actions = (*command, *map(read_inspection, (step["inspections"] or "").splitlines()))
        parts += (
            markdown[start : step.start()].strip(),
            LessonStep(step["label"], actions, step["printed"] or ""),
        )
        start = step.end()
    return tuple(filter(None, [*parts, markdown[start:].strip()]))
