"""Turns the lessons into HTML and numbered steps, for the Learn tab."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pyundercut.lessons import LessonStep, Parts, for_the_page, read_lessons, reference


class Pages(NamedTuple):
    pages: list[dict[str, object]]  # page/types.d.ts describes them
    steps: list[LessonStep]


@cache
def lesson_pages() -> Pages:
    lessons, steps = read_lessons(), list[LessonStep]()
    files = [*(f"lesson-{lesson.name}.md" for lesson in lessons), "applesoft.md"]

    def rendered(parts: Parts) -> list[object]:
        return [numbered(part) if isinstance(part, LessonStep) else _html(part, files) for part in parts]

    def numbered(step: LessonStep) -> object:
        steps.append(step)
        return {"label": step.label, "step": len(steps) - 1}

    pages: list[dict[str, object]] = [
        {
            "title": lesson.title,
            "parts": rendered(lesson.parts),
            "exercises": [
                {"question": _html(question, files), "answer": rendered(answer)}
                for question, answer in lesson.exercises
            ],
            "notes": rendered(lesson.notes),
            "sheet": _html(lesson.sheet, files),
        }
        for lesson in lessons
    ]
    title, _, body = reference().removeprefix("# ").partition("\n")
    pages.append({"title": title, "parts": [_html(body, files)], "exercises": [], "notes": [], "sheet": ""})
    return Pages(pages, steps)


def _html(markdown: str, files: list[str]) -> str:
    renderer = _renderer()
    tokens = renderer.parse(for_the_page(markdown))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("data-heading", "-".join(re.findall(r"\w+", following.content.lower())))
        _lead_within_the_page(following.children or [], files)
    return str(renderer.renderer.render(tokens, renderer.options, {}))


def _lead_within_the_page(tokens: list[Token], files: list[str]) -> None:
    """Point links at the page's own lessons. A link to another of the manual's files becomes words."""
    is_words = False
    for token in tokens:
        if token.type == "link_open":
            file, _, heading = str(token.attrs["href"]).partition("#")
            is_words = file not in files and not file.startswith("https://")
            if file in files:
                token.attrSet("href", f"#lesson={files.index(file) + 1}" + f"&part={heading}" * bool(heading))
            else:
                token.attrs |= {"target": "_blank", "rel": "noreferrer"}
        token.hidden = is_words and token.type in ("link_open", "link_close")


@cache
def _renderer() -> MarkdownIt:
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    renderer.add_render_rule("image", lambda *_: "")
    return renderer
