"""A tab is one part of the page, with a session of its own. Only the tab on show is given time."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from emu.session.files import FileStore
from emu.session.front_end import FrontEnd
from emu.session.session import Session
from emu.web.live.links import Link
from emu.web.live.remedies import REMEDIES
from emu.web.live.wire import State

FRONT_END = FrontEnd(FileStore(), shows_inspector=True, remedies=REMEDIES, stores_work=True)


class Shared(NamedTuple):
    link: Link
    words: str  # which say what the link holds


class Tab(ABC):
    _session: Session | None = None

    @property
    @abstractmethod
    def revision(self) -> object:
        """This changes whenever the user moves on from what a link opened."""

    @property
    def session(self) -> Session:
        if self._session is None:
            self.follow({})
        assert self._session is not None
        return self._session

    @abstractmethod
    def follow(self, link: Link) -> None:
        """Show what a link asks for. An empty one asks for the tab as it first opens."""

    @abstractmethod
    def share(self) -> Shared: ...

    @abstractmethod
    def state(self) -> State:
        """Return what the tab's panel shows. This is called once a frame."""

    def address(self) -> Link:
        """Return what the address bar needs, besides the tab's name, for a reload to come back here."""
        return {}

    def keep_up(self) -> None:
        """Store what the machine has changed. This is called before each thing that the user does."""
        return

    def key(self, key: str, repeated: bool) -> None:
        self.session.key(key, repeated)

    def paste(self, text: str) -> None:
        self.session.paste(text)

    def _stage(self, session: Session, inspect: bool | None = None) -> None:
        """Put a session on show. Turbo, the breakpoints and by default the inspector stay as they were."""
        before, self._session = self._session, session
        session.turbo = bool(before and before.turbo and session.live)
        if session.live and (bool(before and before.inspector) if inspect is None else inspect):
            session.toggle_inspector()
        if inspect is None and before and before.inspector and session.inspector:
            session.inspector.transport.breakpoints |= before.inspector.transport.breakpoints
