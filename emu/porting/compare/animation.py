"""Recognises the frames of an animated title, which no port should have to print."""

from collections import Counter, defaultdict

from emu.applesoft.model import Site
from emu.porting.compare.messages import Message
from emu.porting.runner import ListingRun

_FEWEST_FRAMES = 5


def frames_in(run: ListingRun, messages: list[Message]) -> list[Message]:
    """List the messages that a loop places on the screen and mostly wipes out, before any key or draw."""
    by_site = defaultdict[Site, list[Message]](list)
    for message in messages if run.title else ():
        if not (message.printing.keys or message.printing.draws or message.is_echo):
            by_site[message.printing.site].append(message)
    return [each for its in by_site.values() if _is_animated(run, its) for each in its]


def _is_animated(run: ListingRun, messages: list[Message]) -> bool:
    words = Counter(word for each in messages for word in run.text[each.start : each.end].split())
    is_wiped = 2 * (words & Counter(run.title.split())).total() < words.total()
    first = messages[0].printing
    steps = range(first.step, max(it.step for it in run.printings if it.site is first.site and not it.keys))
    verbs = Counter(run.placers.get(run.trail[step]) for step in steps)
    stays_put = "\n" not in run.text[messages[0].start : messages[-1].end]
    return is_wiped and verbs["VTAB"] + verbs["HTAB"] * stays_put >= _FEWEST_FRAMES
