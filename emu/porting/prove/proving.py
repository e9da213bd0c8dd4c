"""Gives the verdict on a port, by a proof's scripts and declarations."""

import os
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from emu.listing.program import naming
from emu.porting.arithmetic import SEED_VARIABLE, STREAM_VARIABLE
from emu.porting.compare.accepted import add_accepted
from emu.porting.compare.comparison import Comparison, compare
from emu.porting.compare.concluding import conclude
from emu.porting.compare.trial import Trial, try_port
from emu.porting.compare.verdict import BUGS_IN_FULL, WORDING, Verdict
from emu.porting.gaps import gaps_left, reach_of
from emu.porting.port import Port
from emu.porting.prove.absurdity import excused, marked
from emu.porting.prove.changes import amended
from emu.porting.prove.proof import HEADING, Search, keep_scripts, read_proof, store_search
from emu.porting.runner import ListingRun
from emu.porting.script import Script
from emu.porting.subject import Subject
from emu.text import counted

DEFAULT_EFFORT, MOST_EFFORT = 14, 50
_LINES_AT_DEFAULT = 112  # beyond which the effort grows with the listing


class Outcome(NamedTuple):
    verdict: Verdict  # its gaps are those that the proof does not name
    search: Search | None
    declared: list[str]  # what the verdict takes on trust
    stale: list[str]  # the entries that no longer apply

    @property
    def word(self) -> str:
        verdict = self.verdict
        return (
            "different" if verdict.differences else "unproved" if verdict.doubts or verdict.gaps else "proved"
        )

    def for_json(self) -> dict[str, object]:
        strength = self.search and {"mutants": self.search.mutants, "caught": self.search.caught}
        ours = {"verdict": self.word, "strength": strength, "declared": self.declared, "stale": self.stale}
        return self.verdict.for_json() | ours


class Prover:
    def __init__(
        self, subject: Subject, port: Port, path: Path, jobs: int | None, writes: bool = True
    ) -> None:
        """Unless it `writes`, the proof's file is left as it is."""
        self._port, self._path, self._jobs, self._writes = port, path, jobs, writes
        self._proof = read_proof(path)
        self.subject, self._stale_changes = amended(subject, self._proof.changes, path)
        self._digest = sha256(self.subject.listing.image).hexdigest()[:16]
        self.accepted = 0  # how much wording has been added

    @property
    def needs_a_search(self) -> bool:
        search = self._proof.search
        return not (search and self._proof.found and search.listing == self._digest)

    def keep(self, scripts: dict[Script, str]) -> None:
        """Add the scripts that the proof has not kept already, each with how it was found."""
        bare = {Script(it.keys, it.seed, chosen=it.chosen): found for it, found in scripts.items()}
        new = {script: found for script, found in bare.items() if script not in self._proof.kept}
        if new and self._writes:
            keep_scripts(self._path, new)
        self._proof.kept.extend(new)

    def prove(self, effort: int | None = None, accepts_wording: bool = False) -> Outcome:
        """Search if an effort is given or there is need, and compare the two sides on all the scripts."""
        if effort or self.needs_a_search:
            self._search(effort, may_choose=True)
        comparison = self._compared(self._scripts())
        if self._reads_only_the_seed(comparison):
            self._search(effort, may_choose=False)
            comparison = self._compared(self._scripts())
        outcome = self._outcome(comparison, accepts_wording)
        bugs = [each for each in outcome.verdict.differences if each.kind is not WORDING and not each.follows]
        self.keep({bug.script: f"{bug.kind} from line {bug.line}" for bug in bugs[:BUGS_IN_FULL]})
        return outcome

    def replay(self, script: Script) -> Outcome:
        """Compare the two sides on one script, which can show a difference but can prove nothing."""
        outcome = self._outcome(self._compared([script]), accepts_wording=False)
        verdict = outcome.verdict._replace(
            gaps=[], doubts=[*outcome.verdict.doubts, "only this script was run"]
        )
        return Outcome(verdict, None, [], [])

    def _search(self, effort: int | None, may_choose: bool) -> None:
        from emu.porting.prove.finding import find

        size = max(len(reach_of(self.subject.listing.lines).lines) / _LINES_AT_DEFAULT, 1)
        usual = min(DEFAULT_EFFORT * size, MOST_EFFORT)
        scripts, mutants, caught = find(self.subject, effort or usual, may_choose)
        search = Search(self._digest, may_choose, mutants, caught)
        if self._writes:
            store_search(self._path, search, scripts)
        self._proof = self._proof._replace(search=search, found=scripts)

    def _scripts(self) -> list[Script]:
        proof = self._proof
        bare = (Script(it.keys, it.seed, chosen=it.chosen) for it in (*proof.kept, *proof.found))
        return [
            it for it in dict.fromkeys(bare) if not it.chosen or (proof.search and proof.search.chooses_draws)
        ]

    def _compared(self, scripts: Sequence[Script]) -> Comparison:
        trials = compare(self.subject, self._port, scripts, self._jobs).trials
        trials = [Trial(marked(each.listing, self.subject), each.port) for each in trials]
        return Comparison(self.subject, self._port, trials, self._proof.tolerance)

    def _reads_only_the_seed(self, comparison: Comparison) -> bool:
        """Say whether the port missed some chosen numbers because it works out its own from the seed."""
        failed = (trial for trial, bug in comparison.first_bugs(self._proof.wording) if bug)
        if (
            not (trial := next((each for each in failed if each.listing.script.chosen), None))
            or trial.port.draws
        ):
            return False

        def notices(name: str, value: str) -> bool:
            run = try_port(self._port._replace(variables=((name, value),)), trial.listing).port
            return (run.text, run.status) != (trial.port.text, trial.port.status)

        return notices(SEED_VARIABLE, "none") and not notices(STREAM_VARIABLE, os.devnull)

    def _outcome(self, comparison: Comparison, accepts_wording: bool) -> Outcome:
        proof, lines, uncompared = self._proof, self.subject.listing.lines, list[ListingRun]()
        if proof.excuses_absurd:
            comparison, uncompared = excused(comparison, proof.wording, self._jobs)
        if accepts_wording and (new := comparison.new_wording(proof.wording)):
            add_accepted(self._path, new, HEADING)
            proof.wording.extend(new)
            self.accepted = len(new)
        verdict = conclude(comparison, proof.wording, jobs=self._jobs)
        gaps = gaps_left(lines, [*(trial.listing for trial in comparison.trials), *uncompared])
        named = [gap for gap in gaps if {gap.line, gap.behind}.intersection(proof.gaps)]
        only_absurd = sorted({line for run in uncompared for line in run.reached}.difference(verdict.reached))
        reached = sorted([*verdict.reached, *only_absurd])
        verdict = verdict._replace(
            gaps=[gap for gap in gaps if gap not in named],
            lines=sorted({*reach_of(lines).lines, *reached}),
            reached=reached,
        )
        declared = [
            *[counted(len(proof.changes), "change") + " to the listing"] * bool(proof.changes),
            *[f"that the gaps in {naming('line', sorted({gap.line for gap in named}))} do not matter"]
            * bool(named),
            *[f"a tolerance, which {counted(verdict.tolerated, 'number')} needed"] * bool(verdict.tolerated),
            *["other behaviour after an absurd answer"] * bool(uncompared),
            *[f"{naming('line', only_absurd)}, which only an absurd answer reached"] * bool(only_absurd),
        ]
        used_gaps = {line for gap in named for line in (gap.line, gap.behind)}
        return Outcome(
            verdict, proof.search, declared, list(self._stale(verdict, used_gaps, bool(uncompared)))
        )

    def _stale(self, verdict: Verdict, used_gaps: set[int], has_excused: bool) -> Iterator[str]:
        proof = self._proof
        yield from self._stale_changes
        yield from (f"gap: line {line} has none" for line in proof.gaps if line not in used_gaps)
        if proof.excuses_absurd and not has_excused:
            yield "absurd: the port treats every absurd answer as the listing does"
        if not verdict.differences:  # or a bug may have hidden where they apply
            yield from (
                f"wording: line {it.line} never has {it.port!r} for {it.listing!r}" for it in verdict.unused
            )
            if any(proof.tolerance) and not verdict.tolerated:
                yield "tolerance: no number needs it"
