"""A desk with a window that nobody sees."""

import pygame
import pytest

from emu.ui import open_display
from emu.ui.window import Window
from tests.emu.ui.desk import Desk


@pytest.fixture(autouse=True)
def display(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    assert open_display()
    yield
    pygame.quit()


class WindowDesk(Desk):
    def sit(self, begin, **options):
        super().sit(begin, **options)
        self.window = Window(self.session)
        self.run_frame = self.window.run_frame
        self.wait(1 / 60)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def press(self, key, mod=0, **details):
        self.post(pygame.KEYDOWN, key=key, mod=mod, **details)
        self.post(pygame.KEYUP, key=key, mod=mod, **details)
        self.wait()

    def write(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.press(pygame.K_RETURN)

    def click(self, position):
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=pygame.BUTTON_LEFT)
        self.wait()

    def click_on(self, *labels):
        """Click what starts so: on the card if there is one, or else on the aside or the status bar."""
        for label in labels:
            view = self.session.view()
            if view.card:
                self.click(self.window._card.choices[self.number_of(label)].center)
            elif keys := [key for key, word in view.hints if word == label]:
                self.click(self.window._bar._buttons[keys[0]].center)
            else:
                number = [choice.label for choice in view.aside.choices].index(label)
                self.click(self.window._aside.choices[number].center)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED)
        self.wait(1 / 60)
