"""A session on this computer, which loses nothing however the process is told to end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from emu.host.endings import clean_endings, ignore_endings
from emu.host.quoting import printable
from emu.session.files import FileStore
from emu.session.front_end import FrontEnd
from emu.session.options import Options
from emu.session.session import Session
from emu.ui.commands import add_usual_commands, write_picture
from emu.ui.recovery import NotebookFolder, RecoveryFolder
from emu.ui.remedies import REMEDIES
from emu.video.film import Film


def local_session(begin: Callable[[FrontEnd], Session], options: Options, in_window: bool) -> Session:
    """Have `begin` make a session with this computer's files, and give that the usual commands."""
    film = Film(options.colour) if options.gif else None
    session = begin(FrontEnd(FileStore(), film, in_window, RecoveryFolder(), REMEDIES, NotebookFolder()))
    add_usual_commands(session)
    return session


@contextmanager
def sitting(session: Session) -> Iterator[None]:
    """Finish the session when the block ends, even if a signal or an error ends it."""
    with clean_endings(), ExitStack() as last_of_all:
        last_of_all.callback(_print_notes, session)
        last_of_all.callback(session.finish)
        last_of_all.callback(_write_pictures, session)
        last_of_all.callback(ignore_endings)
        yield


def _write_pictures(session: Session) -> None:
    options, film = session.options, session.front_end.film
    if options.screenshot:
        write_picture(session, options.screenshot)
    if film and options.gif:
        film.add(session.subject.frame(), 0)
        film.save(options.gif)


def _print_notes(session: Session) -> None:
    with suppress(OSError):  # the terminal may be gone
        for note in session.notes:
            print(printable(note), file=sys.stderr)
