"""The commands in the menu of the window and the terminal. The page has controls of its own."""

from functools import partial
from pathlib import Path

from emu.inspector.board import HELP
from emu.session.dialogs import Dialog
from emu.session.help import APPLE_KEYS, keys_page, show_help
from emu.session.menu import MENU_KEY, Command, Group, menu, on_or_off
from emu.session.programs import Programs
from emu.session.session import Session
from emu.video.palettes import FULL_COLOUR, colour_after
from emu.video.still import save_screenshot

_RECOVER_KEY = "Ctrl-R"


def add_usual_commands(session: Session) -> None:
    """Fill the menu, and offer to recover any program that an earlier sitting left unsaved."""
    program, machine, last = Group.PROGRAM, Group.MACHINE, Group.LAST

    def on_show(what: str) -> Programs:
        session.need_machine(what)
        return session.need_programs()

    session.commands |= {
        MENU_KEY: Command("Show the menu", lambda: menu(session.commands), hint="Menu"),
        "F1": Command("Help", partial(_help, session), "H", last, hint="Help"),
        "demos": Command("Demos", lambda: session.need_programs().open_demo(), "D", program),
        "F3": Command("Open a program or a disk", lambda: session.need_programs().open(), "F", program),
        "run": Command("Run the program", lambda: session.need_machine("RUN").run(), "R", program),
        "F2": Command("Save the program", lambda: on_show("Saving").file.save(), "S", program),
        "blank disk": Command(
            "Make a blank disk", lambda: on_show("A disk").drives.make_blank(), "B", program
        ),
        "copy disk": Command(
            "Save a copy of the disk", lambda: on_show("A disk").drives.keep_copy(), "K", program
        ),
        "F9": Command(
            "Inspector",
            session.toggle_inspector,
            "I",
            machine,
            lambda: on_or_off(session.inspector),
            hint="Inspect" * session.front_end.shows_inspector,
        ),
        "F10": Command(
            "Monitor", partial(_change_colour, session), "M", machine, lambda: _colour_name(session)
        ),
        "F4": Command("Turbo", session.toggle_turbo, "T", machine, lambda: on_or_off(session.turbo)),
        "lower case": Command(
            "Lower case", partial(_toggle_case, session), "W", machine, lambda: on_or_off(session.lower_case)
        ),
        "F12": Command("Press RESET", session.reset, "E", machine),
        "Ctrl-P": Command(
            "Save a picture of the screen", partial(_save_picture, session), "P", Group.DESKTOP
        ),
        "Ctrl-Q": Command("Quit", partial(_leave, session), "Q", last, hint="Quit"),
    }
    if session.programs and session.programs.lost_drafts():
        session.commands[_RECOVER_KEY] = Command(
            "Recover an unsaved program", partial(_recover, session), "C", program, hint="Recover"
        )
        session.overlay.tell(f"A program was left unsaved last time. Press {_RECOVER_KEY} to recover it.")


def write_picture(session: Session, path: Path) -> None:
    if session.save_slide:
        session.save_slide(path, session.colour)
    else:
        save_screenshot(path, session.subject.frame(), session.colour)


def _save_picture(session: Session) -> None:
    write_picture(session, path := session.front_end.files.free_name("screenshot", ".png"))
    session.overlay.tell(f"Saved {path}")


def _help(session: Session) -> Dialog[None]:
    pages = [*session.options.pages, *[HELP] * bool(session.inspector), keys_page(session.commands)]
    return show_help(pages + [APPLE_KEYS] * bool(session.live))


def _recover(session: Session) -> Dialog[None]:
    programs = session.need_programs()
    yield from programs.recover()
    if not programs.lost_drafts():
        del session.commands[_RECOVER_KEY]


def _leave(session: Session) -> Dialog[None]:
    if session.wrapper and not (yield from session.wrapper.before_leaving()):
        return
    if session.programs:
        yield from session.programs.offer_to_keep()
    session.over = True


def _toggle_case(session: Session) -> None:
    fitted = not session.lower_case
    session.need_machine("Lower case").driver.apply(lambda machine: setattr(machine, "lower_case", fitted))


def _colour_name(session: Session) -> str:
    return "colour" if session.colour == FULL_COLOUR else session.colour


def _change_colour(session: Session) -> None:
    session.colour = colour_after(session.colour)
