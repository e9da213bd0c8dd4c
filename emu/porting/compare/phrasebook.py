"""Learns how a port words each of the listing's messages, and so tells new wording from another message."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache

from emu.applesoft.model import Site
from emu.porting.compare.alignment import Pair
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message
from emu.porting.compare.templates import escaped, holes, numerals, squeezed, words_of
from emu.porting.compare.verdict import Wording

Key = tuple[int, str]  # a line and the template of one of its messages, which is empty for an extra row

_CLOSER = 0.01  # how much more like another message than like its own the port's words must be
_ALIKE = 0.8  # the share of their words that two messages must have in common
_PLURALS = ("IS ARE", "A AN", "HAS HAVE", "WAS WERE", "PERSON PEOPLE", "MAN MEN")


class Phrasebook:
    def __init__(
        self, sites: Iterable[Site], messages: Iterable[Message], accepted: Iterable[Wording]
    ) -> None:
        self.is_learning = True
        self.used: set[tuple[int, str, str]] = set()  # the accepted entries that were needed, without spaces
        self._accepted: defaultdict[Key, list[str]] = defaultdict(list)
        self._meanings = defaultdict[object, set[str]](set)  # of the port's words, in the listing's
        for line, listing, port in accepted:
            self._accepted[line, squeezed(listing)].append(port)
            self._note_meaning(listing, port)
        self._seen: defaultdict[Key, Counter[str]] = defaultdict(Counter)
        self._harmless: defaultdict[Key, dict[str, None]] = defaultdict(dict)
        self._beside = Counter[tuple[str, Key | None, str]]()  # an extra row, or "" for any time at all
        self._phrases = {message.template for message in messages if not message.is_echo}
        self._names: set[str] = set()  # the words that a variable may hold
        for site in sites:
            literals = [escaped(text) for text in site.literals()]
            if site.verb in ("LET", "DATA"):
                self._names.update(words_of(" ".join(literals)))
            if site.verb != "IF":
                self._phrases.update([*literals, " ".join(literals)])
        self.is_another_message = cache(self._is_another_message)

    def known(self, line: int, template: str) -> list[str]:
        """List the port's templates for a message that are accepted, or have proved to be only wording."""
        accepted = self._accepted.get((line, squeezed(template)), ())
        return [*accepted, *self._harmless.get((line, template), ())]

    def is_accepted(self, key: Key, port: str | None = None) -> bool:
        """Say whether this wording of a message is accepted, or with no `port`, whether any is."""
        entries = self._accepted.get((key[0], squeezed(key[1])), ())
        fitting = [squeezed(each) for each in entries if port is None or squeezed(port) == squeezed(each)]
        self.used.update((key[0], squeezed(key[1]), each) for each in fitting)
        return bool(fitting)

    def learn(self, key: Key, port: str) -> None:
        self._harmless[key][port] = None

    def count(self, key: Key, port: str) -> None:
        if self.is_learning:
            self._seen[key][port] += 1

    def count_extra_rows(self, pairs: Iterable[Pair], is_to_the_end: bool) -> None:
        """Count how often each message is printed, and how often next to each of the port's extra rows."""
        before, rows = None, {""}
        for pair in [*pairs, *[None] * is_to_the_end] if self.is_learning else ():
            if pair and not pair.message:
                rows.add(pair.template)
                continue
            after = pair.message.key if pair and pair.message else None
            self._beside.update((*side, row) for side in _sides(before, after) for row in rows)
            before, rows = after, {""}

    def stop_learning(self) -> None:
        """Stop counting, and settle on the port's usual wording for each message."""
        self.is_learning = False
        for key in self._seen:
            if key[1] and (usual := self.usual(key)) is not None:
                kept = (port for port in self._harmless[key] if not Heuristic.ONLY_USUAL(port != usual))
                self._harmless[key] = dict.fromkeys(kept)
                if usual == key[1] or self._harmless[key]:
                    self._note_meaning(key[1], usual)

    def usual(self, key: Key) -> str | None:
        """Return the port's commonest words for a message. The listing's own win if it ever uses them."""
        if not (seen := self._seen.get(key)):
            return None
        return key[1] if key[1] in seen else seen.most_common(1)[0][0]

    def times_always(self, before: Key | None, after: Key | None, row: str) -> int:
        """Count the times that an extra row was seen, if it always comes with one of these two messages."""
        counts = [(self._beside[*side, row], self._beside[*side, ""]) for side in _sides(before, after)]
        return max((times for times, chances in counts if times == chances), default=0)

    def stands_for_another(self, own: str, port: str) -> bool:
        """Say whether the port uses these same words for a different message."""
        others = self._meanings[_letters(port), *numerals(port)] - {_letters(own)}
        return Heuristic.TAKEN_WORDS(_letters(own) != _letters(port) and others)

    def _note_meaning(self, listing: str, port: str) -> None:
        if _letters(listing) and _letters(port):
            self._meanings[_letters(port), *numerals(port)].add(_letters(listing))

    def _is_another_message(self, own: str, port: str, named: tuple[str, ...] = ()) -> bool:
        """Say whether the port's words for a message are something else that the listing can print."""
        ours, theirs = words_of(own), words_of(port)
        if not theirs:
            is_a_mark = squeezed(port) not in ("?", squeezed(own)) and not holes(port)
            return Heuristic.ANOTHER_MARK(is_a_mark and squeezed(port) in map(squeezed, self._phrases))
        if _letters(own) == _letters(port):
            return False
        lost, gained = set(ours) - set(theirs), set(theirs) - set(ours)
        if Heuristic.ANOTHER_NAME(gained and lost & set(named) and gained <= self._names):
            return True
        if ours and not lost and (theirs[: len(ours)] == ours or theirs[-len(ours) :] == ours):
            added = theirs[len(ours) :] if theirs[: len(ours)] == ours else theirs[: -len(ours)]
            if Heuristic.RUN_ON(added in map(words_of, self._phrases)):
                return True
        least = max(_ALIKE, likeness(ours, theirs) + _CLOSER)
        others = (words for words in map(words_of, self._phrases) if set(words) >= set(theirs))
        return Heuristic.LIKE_ANOTHER(any(likeness(words, theirs) >= least for words in others))


def likeness(ours: tuple[str, ...], theirs: tuple[str, ...]) -> float:
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()


def is_a_variant(usual: str, port: str) -> bool:
    """Say whether two wordings differ only in punctuation, or in singular and plural."""
    ours, theirs = words_of(usual), words_of(port)
    if _letters(usual) == _letters(port):
        return Heuristic.PUNCTUATION(ours or holes(usual))
    return Heuristic.PLURAL(len(ours) == len(theirs) and all(map(_is_one_word, ours, theirs)))


def _is_one_word(one: str, other: str) -> bool:
    return one.rstrip("ES") == other.rstrip("ES") or {one, other} in [set(each.split()) for each in _PLURALS]


def _sides(before: Key | None, after: Key | None) -> list[tuple[str, Key | None]]:
    return [("after", before), ("before", after)]


def _letters(template: str) -> str:
    return "".join(words_of(template))
