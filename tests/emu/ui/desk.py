"""A session on a clock that the test moves."""

from functools import partial

from emu.hardware.text_page import screen_rows
from emu.session.cards import Text
from emu.session.pacing import Pacer
from emu.session.session import Session
from emu.ui import Options
from emu.ui.sitting import local_session


class Clock:
    """Each look at it takes `glance` seconds, as if work had been done."""

    def __init__(self, glance=0.0):
        self.now = 0.0
        self._glance = glance

    def __call__(self):
        self.now += self._glance
        return self.now

    def sleep(self, seconds):
        assert seconds >= 0
        self.now += seconds


class Desk:
    def __init__(self, subject, listing=None, **options):
        if listing:
            subject.load(listing)
            subject.start()
        self.sit(partial(Session, subject), **options)

    def sit(self, begin, **options):
        clock, options = Clock(glance=0.002), Options(**options)
        begin = partial(begin, options, pacer=Pacer(clock, clock.sleep))
        self.session = local_session(begin, options, in_window=True)
        self.run_frame = self.session.tick

    def wait(self, seconds=0.25):
        for _ in range(round(60 * seconds)):
            self.session.pacer.wait_for_frame()
            self.run_frame()

    def type(self, *keys):
        """A word such as F2 or Ctrl-Q is one key. Any other is typed, all within one frame."""
        for word in keys:
            for key in [word] if word in self.session.commands else word:
                self.session.key(key)
            self.wait()

    @property
    def screen(self):
        return screen_rows(self.session.view().frame.codes)

    @property
    def message(self):
        return self.session.view().message

    @property
    def card(self):
        return words_of(self.session.overlay.card)

    @property
    def aside(self):
        return words_of(self.session.aside())

    def number_of(self, label):
        """The first choice on the card that starts so."""
        return [choice.label.startswith(label) for choice in self.session.overlay.card.choices].index(True)

    def choose(self, *labels):
        for label in labels:
            self.session.overlay.choose(self.number_of(label))
            self.wait()


def words_of(card):
    if card is None:
        return ""
    return "\n".join([card.title, *(part.words for part in card.body if isinstance(part, Text))])
