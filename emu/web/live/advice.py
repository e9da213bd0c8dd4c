"""Rewords the advice in a message for someone who has a page, and no command line."""

import re

_REWORDINGS = {
    r"(try|run it with) --rom": "try opening a ROM of your own",
    r"--rom needs": "the page needs",
    r"use --lower-case": "tick Lower case",
    r"run it with --disk PATH|use --disk FOLDER": "put a disk in the drive",
    r"--disk [^;]*gives it one[^;]*": "you can insert one under Disk",
    r"a second --disk fills drive 2": "the page has only one drive",
    r"run it with --printer FILE|--printer FILE gives it one": "the page has none",
    r"--file can name one of its": "under Disk you can run one of its",
}


def for_the_page(message: str) -> str:
    for advice, reworded in _REWORDINGS.items() if "--" in message else ():
        message = re.sub(advice, reworded, message)
    return message
