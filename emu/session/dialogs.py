"""Questions to the user, asked on the status line of either front end."""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple, TypeVar

ESCAPE, BACKSPACE, RETURN, CTRL_C, CTRL_X = "\x1b", "\x08", "\r", "\x03", "\x18"


class Question(NamedTuple):
    prompt: str
    answer: str = ""  # so far
    choices: str = ""  # if there are any, one of these keys answers it at once
    suggested: bool = False  # the answer is only a suggestion, and typing replaces it


Outcome = TypeVar("Outcome")
# Yields questions and is sent their answers. If the user cancels, it is dropped where it stands.
Dialog = Generator[Question, str, Outcome]


def confirm(prompt: str) -> Dialog[bool]:
    return (yield Question(f"{prompt} (Y/N, Esc cancels) ", choices="YN")) == "Y"


def ask(prompt: str, suggestion: str = "") -> Dialog[str]:
    return (yield Question(f"{prompt} (Esc cancels): ", suggestion, suggested=True))


class Conversation:
    """A dialog under way. `question` is None once it is over."""

    def __init__(self, dialog: Dialog[None]) -> None:
        self._dialog = dialog
        self.question = next(dialog, None)

    def type(self, key: str) -> None:
        question = self.question
        if question is None or key in (ESCAPE, CTRL_C):
            self.question = None
        elif question.choices:
            if key.upper() in question.choices:
                self._answer(key.upper())
        elif key == RETURN:
            if question.answer.strip():
                self._answer(question.answer.strip())
        else:
            self.question = question._replace(answer=_edited(question, key), suggested=False)

    def _answer(self, answer: str) -> None:
        self.question = None
        with suppress(StopIteration):
            self.question = self._dialog.send(answer)


def _edited(question: Question, key: str) -> str:
    if key.isprintable():
        return key if question.suggested else question.answer + key
    return {BACKSPACE: question.answer[:-1], CTRL_X: ""}.get(key, question.answer)
