"""The games that a run has met, by text, by outline and by play."""

from __future__ import annotations

from dataclasses import replace

from evolve.chance import digest
from evolve.fitness.verdict import Reason, Verdict
from evolve.novelty.outline import outline, split
from evolve.search.candidates import Candidate, Evaluation, Proposal
from ludemes.syntax import parse


class Register:
    """Decides what is new. Each index leads to the label of the first game that had the key."""

    def __init__(self) -> None:
        self._texts: dict[str, int] = {}
        self._fingerprints: dict[str, str] = {}
        self._viable_outlines: dict[str, str] = {}
        self._seed_outlines: dict[str, str] = {}
        self._viable_rules: dict[str, list[str]] = {}
        self._tilings: set[str] = set()
        self._bred_from: dict[int, str] = {}

    def screen(self, proposal: Proposal) -> Evaluation | None:
        """Notes a proposal, and turns it down if it is not worth a worker's time."""
        if proposal.text is None:
            reason = Reason.CRASHED if proposal.crashed else Reason.UNBREEDABLE
            return Evaluation(Verdict(reason, proposal.refusal))
        first = self._texts.setdefault(digest(proposal.text), proposal.number)
        if not proposal.parents:
            return None
        if first != proposal.number:
            return Evaluation(Verdict(Reason.REPEAT, f"of candidate {first}"))
        sketch = _outline(proposal.text)
        if known := self._viable_outlines.get(sketch):
            return Evaluation(Verdict(Reason.VARIANT, f"of {known}"), sketch)
        if known := self._merely_retiled(sketch):
            return Evaluation(Verdict(Reason.VARIANT, f"of {known}, on another tiling"), sketch)
        return None

    def familiar(self, proposal: Proposal) -> frozenset[str]:
        """The fingerprints that an offspring most often repeats. `judge` checks the rest."""
        return frozenset(self._bred_from[number] for number in proposal.parents if number in self._bred_from)

    def judge(self, evaluation: Evaluation) -> Evaluation:
        """An offspring's evaluation, overruled if a game before it is the same."""
        verdict = evaluation.verdict
        if known := self._fingerprints.get(evaluation.fingerprint or ""):
            verdict = replace(verdict, reason=Reason.SAME_PLAY, detail=f"as {known}", fitness=0.0)
        elif known := self._viable_outlines.get(evaluation.outline or ""):
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}", fitness=0.0)
        elif verdict.viable and (known := self._seed_outlines.get(evaluation.outline or "")):
            # A flawed seed mended by resizing is not new, but it is the better parent.
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}")
        elif verdict.viable and (known := self._merely_retiled(evaluation.outline or "")):
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}, on another tiling")
        return replace(evaluation, verdict=verdict)

    def add(self, candidate: Candidate) -> None:
        if play := candidate.evaluation.fingerprint:
            self._fingerprints.setdefault(play, candidate.label)
            if candidate.is_seed or candidate.verdict.fitness:
                self._bred_from[candidate.number] = play
        if candidate.proposal.text and (candidate.is_seed or candidate.verdict.viable):
            index = self._viable_outlines if candidate.verdict.viable else self._seed_outlines
            # Both before and after pruning.
            for sketch in filter(None, (_outline(candidate.proposal.text), candidate.evaluation.outline)):
                index.setdefault(sketch, candidate.label)
                rules, tiling = split(sketch)
                self._tilings.add(tiling)
                if candidate.verdict.viable:
                    games = self._viable_rules.setdefault(rules, [])
                    games += [] if candidate.label in games else [candidate.label]

    def _merely_retiled(self, sketch: str) -> str | None:
        """The game that had these rules first. They are new once more on a tiling that the run lacks."""
        rules, tiling = split(sketch)
        games = self._viable_rules.get(rules, [])
        return games[0] if len(games) > 1 or (games and tiling in self._tilings) else None


def _outline(text: str) -> str:
    """Canonical text needs no binding to put it in order."""
    return outline(parse(text).game)
