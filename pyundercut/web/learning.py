"""The Learn tab: the lessons as HTML, and a machine of its own on which their steps are done."""

from functools import cache

from markdown_it import MarkdownIt

from emu import Machine
from emu.session import Options, Session
from emu.web.live import FRONT_END, Link, Shared, State, number_in
from pyundercut.lessons import LessonStep, Parts, read_lessons, reference
from pyundercut.lessons.actions import Action, Inspect, Play, Printout, Prompt
from pyundercut.match.terms import Terms
from pyundercut.web.game import Game


class Learning(Game):
    def __init__(self, has_champion: bool) -> None:
        super().__init__(has_champion)
        self._steps: list[LessonStep] = []
        self._starter: int | None = None  # the step that started the machine on show
        self._chosen = 0
        self._pages = [
            {
                "title": lesson.title,
                "parts": self._rendered(lesson.parts),
                "exercises": [
                    {"question": _html(question), "answer": self._rendered(answer)}
                    for question, answer in lesson.exercises
                ],
                "notes": self._rendered(lesson.notes),
            }
            for lesson in read_lessons()
        ]
        title, _, body = reference().removeprefix("# ").partition("\n")
        self._pages.append({"title": title, "parts": [_html(body)], "exercises": [], "notes": []})

    @property
    def revision(self) -> object:
        return self._chosen

    def follow(self, link: Link) -> None:
        self._chosen = (number_in(link, "lesson", 1, len(self._pages)) or 1) - 1
        self._stage(Session(Machine(), Options(), FRONT_END))

    def address(self) -> Link:
        return {"lesson": str(self._chosen + 1)}

    def share(self) -> Shared:
        return Shared({"tab": "learn", **self.address()}, "This link opens this lesson.")

    def state(self) -> State:
        return super().state() | {"lessons": self._pages, "lesson": self._chosen}

    def choose(self, number: int) -> None:
        self._chosen = number

    def do(self, number: int) -> str:
        """Do a step, and return what it prints. If it needs an earlier one's machine, catch up with that."""
        actions = self._steps[number].actions
        if not all(isinstance(action, Printout) for action in actions):
            starter = max(index for index in range(number + 1) if _starts(self._steps[index]))
            if starter != self._starter or not self.session.live:
                earlier = (action for step in self._steps[starter:number] for action in step.actions)
                actions = (*(action for action in earlier if not isinstance(action, Printout)), *actions)
            self._starter = starter
        return "".join(self._act(action) or "" for action in actions)

    def _act(self, action: Action) -> str | None:
        match action:
            case Play(seed, opponent):
                self._begin(Terms(opponent=opponent), seed, skip_title=True, inspect=True)
            case Prompt():
                self._stage(Session(Machine(), Options(), FRONT_END), inspect=True)
            case Inspect():
                if not self.session.inspector:
                    self.session.toggle_inspector()
                assert self.session.inspector is not None
                action.apply(self.session.inspector)
            case Printout():
                return action.run()
        return None

    def _rendered(self, parts: Parts) -> list[object]:
        """Turn prose into HTML, and a step into its label and number."""
        rendered: list[object] = []
        for part in parts:
            if isinstance(part, LessonStep):
                rendered.append({"label": part.label, "step": len(self._steps)})
                self._steps.append(part)
            else:
                rendered.append(_html(part))
        return rendered


def _starts(step: LessonStep) -> bool:
    return any(isinstance(action, Play | Prompt) for action in step.actions)


def _html(markdown: str) -> str:
    return str(_renderer().render(markdown))


@cache
def _renderer() -> MarkdownIt:
    """Links and pictures lead to files of the manual, which the page lacks, so only a link's words stay."""
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    for kind in ("link_open", "link_close", "image"):
        renderer.add_render_rule(kind, lambda *_: "")
    return renderer
