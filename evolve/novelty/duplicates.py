"""The games that a run has met, by text, by canonical form and by play."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import digest
from evolve.genome import rules_of, tree_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.novelty.canonical_form import canonical_form, split
from evolve.similarity import closest_seed
from evolve.similarity.play import FINGERPRINT_BYTES, first_alike
from ludemes import LudemeError

RECENT_GAMES = 500
RECENT_KEYS = 4000
"""With these bounds a job carries about 110 kB, however long the run."""


@dataclass(frozen=True)
class KnownGames:
    """A bounded part of the index, packed to travel with every job. The index has the last word."""

    fingerprints: bytes = b""
    """Of the seeds and the latest new games."""
    labels: tuple[str, ...] = ()
    """One for each of those."""
    plays: bytes = b""
    """A key for the fingerprint of each of the latest games that agents played."""
    forms: bytes = b""
    """A key for each of the latest canonical forms that are not new."""
    relatives: tuple[str, ...] = ()
    """The texts of the seeds and new games that this game is most likely to repeat."""

    def alike(self, play: str) -> str | None:
        """The seed or new game that plays like this."""
        place = first_alike(play, self.fingerprints)
        return None if place is None else self.labels[place]

    def has_play(self, play: str) -> bool:
        # A match across two keys is as unlikely as a collision.
        return _key(play) in self.plays

    def has_form(self, form: str) -> bool:
        return _key(form) in self.forms


class DuplicateIndex:
    """Decides what is new. Each table leads to the label of the first game that had the key."""

    def __init__(self) -> None:
        self._texts: dict[bytes, int] = {}
        self._plays: dict[bytes, str] = {}
        self._fingerprints, self._labels = bytearray(), list[str]()
        """Of each seed and new game."""
        self._recent_plays: deque[bytes] = deque(maxlen=RECENT_KEYS)
        self._recent_forms: deque[bytes] = deque(maxlen=RECENT_KEYS)
        self._seeds: list[str] = []
        self._viable_forms: dict[str, str] = {}
        self._flawed_seed_forms: dict[str, str] = {}
        self._viable_rules: dict[str, list[str]] = {}
        self._tilings: set[str] = set()
        self._forebears: dict[int, str] = {}
        """For each game that may breed, the text of the nearest seed or new game in its line of mothers."""

    def note(self, proposal: Proposal) -> int:
        """The number of the first proposal that had its text."""
        if proposal.text is None:
            return proposal.number
        return self._texts.setdefault(_key(proposal.text), proposal.number)

    def screen(self, proposal: Proposal) -> Evaluation | None:
        """Notes a proposal, and turns it down if it is not worth a worker's time."""
        if proposal.text is None:
            reason = Rejection.CRASHED if proposal.crashed else Rejection.UNBREEDABLE
            return Evaluation(Verdict(reason, proposal.refusal))
        first = self.note(proposal)
        if not proposal.parents:
            return None
        if first != proposal.number:
            return Evaluation(Verdict(Rejection.REPEAT, f"of candidate {first}"))
        try:
            rules_of(proposal.text)  # All that follows relies on reading it back.
        except LudemeError as error:
            return Evaluation(Verdict.unusable(error))
        form = _form_of(proposal.text)
        if known := self._viable_forms.get(form) or self._merely_retiled(form):
            return Evaluation(Verdict(Rejection.VARIANT, f"of {known}"), form)
        return None

    def known(self, proposal: Proposal) -> KnownGames:
        """What spares a worker most repeats. `judge` checks the rest."""
        if not proposal.parents or proposal.text is None:
            return KnownGames()
        relatives = [self._forebears[number] for number in proposal.parents if number in self._forebears]
        relatives += [self._seeds[n] for n in (proposal.family, closest_seed(proposal.text, self._seeds))]
        seeds = len(self._seeds)
        recent = max(seeds, len(self._labels) - RECENT_GAMES)
        return KnownGames(
            bytes(
                self._fingerprints[: seeds * FINGERPRINT_BYTES]
                + self._fingerprints[recent * FINGERPRINT_BYTES :]
            ),
            (*self._labels[:seeds], *self._labels[recent:]),
            b"".join(self._recent_plays),
            b"".join(self._recent_forms),
            tuple(dict.fromkeys(relatives)),
        )

    def judge(self, evaluation: Evaluation) -> Evaluation:
        """An offspring's evaluation, overruled if a game before it is the same."""
        verdict, form = evaluation.verdict, evaluation.canonical_form or ""
        if known := self._playing_like(evaluation.fingerprint):
            verdict = replace(verdict, reason=Rejection.SAME_PLAY, detail=f"as {known}", fitness=0.0)
        elif known := self._viable_forms.get(form):
            verdict = replace(verdict, reason=Rejection.VARIANT, detail=f"of {known}", fitness=0.0)
        elif (verdict.viable or verdict.reason is Rejection.VARIANT) and form in self._flawed_seed_forms:
            # A flawed seed mended by resizing is not new, but it is the better parent.
            verdict = replace(verdict, reason=Rejection.VARIANT, detail=f"of {self._flawed_seed_forms[form]}")
        elif verdict.viable and (known := self._merely_retiled(form)):
            verdict = replace(verdict, reason=Rejection.VARIANT, detail=f"of {known}")
        return replace(evaluation, verdict=verdict)

    def add(self, candidate: Candidate) -> None:
        proposal, is_named = candidate.proposal, candidate.is_seed or candidate.is_new_game
        if play := candidate.evaluation.fingerprint:
            if (key := _key(play)) not in self._plays:
                self._plays[key] = candidate.label
                self._recent_plays.append(key)
            if is_named:
                self._fingerprints += bytes.fromhex(play)
                self._labels.append(candidate.label)
        if candidate.is_seed:
            self._seeds.append(candidate.text)
        if is_named:
            self._forebears[candidate.number] = candidate.text
        elif candidate.verdict.fitness and proposal.parents[0] in self._forebears:
            self._forebears[candidate.number] = self._forebears[proposal.parents[0]]
        if proposal.text and (candidate.is_seed or candidate.verdict.viable):
            # Both before and after pruning.
            for form in filter(None, (_form_of(proposal.text), candidate.evaluation.canonical_form)):
                self._add_form(form, candidate.label, candidate.verdict.viable)

    def _add_form(self, form: str, label: str, is_viable: bool) -> None:
        table = self._viable_forms if is_viable else self._flawed_seed_forms
        if form not in table:
            table[form] = label
            self._recent_forms.append(_key(form))
        rules, tiling = split(form)
        self._tilings.add(tiling)
        if is_viable and label not in self._viable_rules.setdefault(rules, []):
            self._viable_rules[rules].append(label)

    def _playing_like(self, play: str | None) -> str | None:
        """A seed or new game that is nearly the same, or any game that is just the same.

        A rule that seldom fires may mend a flawed game, so nearness to those is no fault.
        """
        if play is None:
            return None
        place = first_alike(play, self._fingerprints)
        return self._plays.get(_key(play)) if place is None else self._labels[place]

    def _merely_retiled(self, form: str) -> str | None:
        """Names the game that had these rules first. They are new once more on a tiling that the run lacks."""
        rules, tiling = split(form)
        games = self._viable_rules.get(rules, [])
        is_repeat = len(games) > 1 or (games and tiling in self._tilings)
        return f"{games[0]}, on another tiling" if is_repeat else None


def _key(value: str) -> bytes:
    return bytes.fromhex(digest(value))


def _form_of(text: str) -> str:
    """Canonical text needs no binding to put it in order."""
    return canonical_form(tree_of(text).game)
