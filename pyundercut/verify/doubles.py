"""Recognises the differences that come of computing with doubles, and not with Applesoft's numbers."""

from collections.abc import Callable, Iterator, Sequence
from math import isclose

from emu.applesoft import rounded
from pyundercut.original import PICKS, RANDOM_ROUNDS, Original, reply
from pyundercut.verify.contrasts import Contrast, weight_text

_ADVICE = "it needs Applesoft's 40-bit arithmetic (see docs/revive/verify.md)"
_ROUNDING = 1e-7  # Applesoft's powers, and sums of them, are right to well within this fraction


def explain_pick(
    ours: Original, picks: Sequence[tuple[int, int]], listing_pick: float, has_doubles: Callable[[], bool]
) -> Iterator[Contrast]:
    """Explain the last of a port's `picks`, if it is what doubles would choose in a near-tie.

    `ours` is our own port, not yet played. Each of `picks` is the human's and then the computer's. Where
    Applesoft has a true tie, a wrong rule for ties gives the same pick, so `has_doubles` is asked.
    """
    *earlier, (_, port_pick) = picks
    if len(earlier) < RANDOM_ROUNDS:
        return
    for human, computer in earlier:
        ours.observe(computer, human)
    pattern = ours.pattern(len(picks))
    doubles = {
        pick: sum(1.05**r for r in range(2, len(picks)) if (ours.pattern(r), ours.p1[r]) == (pattern, pick))
        for pick in PICKS
    }
    first, second = sorted(PICKS, key=lambda pick: -doubles[pick])[:2]
    if doubles[first] and ours.choose() == listing_pick != port_pick == reply(first):
        names = {pick: "PX({},{},{})".format(*pattern, pick) for pick in sorted((first, second))}
        weights = "\n".join(
            f"{name} = {weight_text(ours.px[*pattern, pick])}" for pick, name in names.items()
        )
        if ours.px[*pattern, first] == ours.px[*pattern, second] and not has_doubles():
            yield Contrast("a tie, which must go to the lower pick", weights, "takes the higher")
        else:
            theirs = "\n".join(f"{name} = {doubles[pick]!r} as a double" for pick, name in names.items())
            yield Contrast(f"a near-tie, which the port breaks as doubles do: {_ADVICE}", weights, theirs)


def explain_weight(listing: float, port: float) -> Iterator[Contrast]:
    """Explain a port's weight, if it is nearly the listing's but has more bits than Applesoft keeps."""
    if isclose(listing, port, rel_tol=_ROUNDING) and rounded(port) != port:
        yield Contrast(
            f"the port's weights are doubles, which break a near-tie the wrong way: {_ADVICE}",
            repr(listing),
            repr(port),
        )
