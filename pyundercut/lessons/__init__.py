"""Reads the lessons in docs/teach, so that the browser and the tests follow the same pages as pupils do.

A lesson is two pages: the pupils', which ends in numbered exercises, and the teacher's, which ends in a
sheet to print and the answers. steps.py describes how a page marks what there is to do.
"""

import re
from pathlib import Path
from typing import NamedTuple

from pyundercut.lessons.steps import LessonStep, Parts, for_the_page, read_parts

__all__ = ["Exercise", "Lesson", "LessonStep", "Parts", "for_the_page", "pages", "read_lessons", "reference"]

_NAMES = ("habits", "machine", "equilibrium")


class Exercise(NamedTuple):
    question: str
    answer: Parts


class Lesson(NamedTuple):
    name: str
    title: str
    parts: Parts
    exercises: tuple[Exercise, ...]
    notes: Parts  # for the teacher
    sheet: str  # Markdown, to print for each pupil


def read_lessons() -> list[Lesson]:
    return [_read_lesson(name) for name in _NAMES]


def reference() -> str:
    """Return the one-page reference to Applesoft, as Markdown."""
    return _page("applesoft")


def pages() -> list[Path]:
    """List the files that the lessons and the reference are read from."""
    return [_folder() / "applesoft.md", *sorted(_folder().glob("lesson-*.md"))]


def _read_lesson(name: str) -> Lesson:
    title, body, exercises = _sections(_page(f"lesson-{name}"), "Exercises")
    _, notes, answers = _sections(_page(f"lesson-{name}-teacher"), "Answers")
    notes, sheet = notes.split("\n## Sheet to print\n")
    questions = (" ".join(text.split()) for text in re.split(r"(?m)^\d+\. ", exercises)[1:])
    solutions = map(read_parts, re.split(r"(?m)^### .*", answers)[1:])
    paired = tuple(Exercise(*pair) for pair in zip(questions, solutions, strict=True))
    return Lesson(name, title, read_parts(body), paired, read_parts(notes), sheet)


def _sections(page: str, last_heading: str) -> tuple[str, str, str]:
    """Split a page into its title, its body and its last section."""
    title, rest = page.removeprefix("# ").split("\n", 1)
    body, last = rest.split(f"\n## {last_heading}\n")
    return title, body, last


def _page(name: str) -> str:
    return (_folder() / f"{name}.md").read_text(encoding="utf-8")


def _folder() -> Path:
    package = Path(__file__).parent
    in_wheel, in_clone = package / "pages", package.parents[1] / "docs" / "teach"
    return in_wheel if in_wheel.is_dir() else in_clone
