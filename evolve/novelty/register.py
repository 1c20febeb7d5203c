"""The games that a run has met, by text, by outline and by play."""

from __future__ import annotations

from dataclasses import replace

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Reason, Verdict
from evolve.novelty.known import KEY_BYTES, Known, key, packed
from evolve.novelty.outline import outline, split
from evolve.similarity import closest_seed
from evolve.similarity.play import first_alike
from ludemes.syntax import parse

RECENT_FINDS = 500
RECENT_KEYS = 4000
"""With these bounds a job carries about 110 kB, however long the run."""


class Register:
    """Decides what is new. Each index leads to the label of the first game that had the key."""

    def __init__(self) -> None:
        self._texts: dict[bytes, int] = {}
        self._plays: dict[bytes, str] = {}
        self._games: list[tuple[str, bytes]] = []
        """The label and fingerprint of each seed and find."""
        self._packed_games, self._packed_plays, self._packed_outlines = bytearray(), bytearray(), bytearray()
        self._seeds: list[str] = []
        self._viable_outlines: dict[str, str] = {}
        self._seed_outlines: dict[str, str] = {}
        self._viable_rules: dict[str, list[str]] = {}
        self._tilings: set[str] = set()
        self._forebears: dict[int, str] = {}
        """For each game that may breed, the text of the nearest seed or find in its line of mothers."""

    def note(self, proposal: Proposal) -> int:
        """The number of the first proposal that had its text."""
        if proposal.text is None:
            return proposal.number
        return self._texts.setdefault(key(proposal.text), proposal.number)

    def screen(self, proposal: Proposal) -> Evaluation | None:
        """Notes a proposal, and turns it down if it is not worth a worker's time."""
        if proposal.text is None:
            reason = Reason.CRASHED if proposal.crashed else Reason.UNBREEDABLE
            return Evaluation(Verdict(reason, proposal.refusal))
        first = self.note(proposal)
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

    def known(self, proposal: Proposal) -> Known:
        """What spares a worker most repeats. `judge` checks the rest."""
        if not proposal.parents or proposal.text is None:
            return Known()
        relatives = [self._forebears[number] for number in proposal.parents if number in self._forebears]
        relatives += [self._seeds[n] for n in (proposal.family, closest_seed(proposal.text, self._seeds))]
        seeds = self._games[: len(self._seeds)]
        games = seeds + self._games[max(len(seeds), len(self._games) - RECENT_FINDS) :]
        return Known(
            b"".join(play for _, play in games),
            packed(label for label, _ in games),
            bytes(self._packed_plays[-RECENT_KEYS * KEY_BYTES :]),
            bytes(self._packed_outlines[-RECENT_KEYS * KEY_BYTES :]),
            tuple(dict.fromkeys(relatives)),
        )

    def judge(self, evaluation: Evaluation) -> Evaluation:
        """An offspring's evaluation, overruled if a game before it is the same."""
        verdict = evaluation.verdict
        if known := self._playing_like(evaluation.fingerprint):
            verdict = replace(verdict, reason=Reason.SAME_PLAY, detail=f"as {known}", fitness=0.0)
        elif known := self._viable_outlines.get(evaluation.outline or ""):
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}", fitness=0.0)
        elif (verdict.viable or verdict.reason is Reason.VARIANT) and (
            known := self._seed_outlines.get(evaluation.outline or "")
        ):
            # A flawed seed mended by resizing is not new, but it is the better parent.
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}")
        elif verdict.viable and (known := self._merely_retiled(evaluation.outline or "")):
            verdict = replace(verdict, reason=Reason.VARIANT, detail=f"of {known}, on another tiling")
        return replace(evaluation, verdict=verdict)

    def add(self, candidate: Candidate) -> None:
        proposal, is_named = candidate.proposal, candidate.is_seed or candidate.is_new_game
        if play := candidate.evaluation.fingerprint:
            if key(play) not in self._plays:
                self._plays[key(play)] = candidate.label
                self._packed_plays += key(play)
            if is_named:
                self._games.append((candidate.label, bytes.fromhex(play)))
                self._packed_games += bytes.fromhex(play)
        if candidate.is_seed:
            self._seeds.append(candidate.text)
        if is_named:
            self._forebears[candidate.number] = candidate.text
        elif candidate.verdict.fitness and proposal.parents[0] in self._forebears:
            self._forebears[candidate.number] = self._forebears[proposal.parents[0]]
        if candidate.proposal.text and (candidate.is_seed or candidate.verdict.viable):
            index = self._viable_outlines if candidate.verdict.viable else self._seed_outlines
            # Both before and after pruning.
            for sketch in filter(None, (_outline(candidate.proposal.text), candidate.evaluation.outline)):
                if sketch not in index:
                    index[sketch] = candidate.label
                    self._packed_outlines += key(sketch)
                rules, tiling = split(sketch)
                self._tilings.add(tiling)
                if candidate.verdict.viable:
                    games = self._viable_rules.setdefault(rules, [])
                    games += [] if candidate.label in games else [candidate.label]

    def _playing_like(self, play: str | None) -> str | None:
        """A seed or find that is nearly the same, or any game that is just the same.

        A rule that seldom fires may mend a flawed game, so nearness to those is no fault.
        """
        if play is None:
            return None
        place = first_alike(play, self._packed_games)
        return self._plays.get(key(play)) if place is None else self._games[place][0]

    def _merely_retiled(self, sketch: str) -> str | None:
        """The game that had these rules first. They are new once more on a tiling that the run lacks."""
        rules, tiling = split(sketch)
        games = self._viable_rules.get(rules, [])
        return games[0] if len(games) > 1 or (games and tiling in self._tilings) else None


def _outline(text: str) -> str:
    """Canonical text needs no binding to put it in order."""
    return outline(parse(text).game)
