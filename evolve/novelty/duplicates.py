"""The games that a run knows or has met, by text, by rules and by play."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import digest
from evolve.genome import rule_forms, tree_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.novelty.canonical_form import canonical_form, split
from evolve.novelty.comparison import Relative
from evolve.novelty.known_games import KnownGame, KnownIndex
from evolve.novelty.twins import Twins
from evolve.readings import Readings, read_from, reading
from evolve.similarity.index import profile_of
from evolve.similarity.play import FINGERPRINT_BYTES, first_alike
from evolve.similarity.skilled_play import ALIKE
from ludemes import LudemeError

RECENT_GAMES = 500
RECENT_KEYS = 4000
"""With these bounds a job carries about 100 kB however long the run, and 20 kB more for 1,000 known games."""
KNOWN_RELATIVES, WRITTEN_RELATIVES = 4, 3
"""How many of the nearest games of each kind an offspring is played against."""
TRIES = 3
"""Offspring with the very rules of a known or written game that are playtested, to see if one plays better."""


@dataclass(frozen=True)
class KnownGames:
    """A bounded part of the index, packed to travel with every job. The index has the last word."""

    fingerprints: bytes = b""
    """Of the seeds and the latest written games."""
    plays: bytes = b""
    """A key for the fingerprint of each of the latest games that agents played."""
    relatives: tuple[Relative, ...] = ()
    """The games that this one is most likely to repeat."""
    promises: Mapping[str, float] = field(default_factory=dict)
    """What a repeat must beat at a first look, by a relative's name or a canonical form's rules. No variant does."""

    def has_play(self, play: str) -> bool:
        # A match across two keys is as unlikely as a collision.
        return _key(play) in self.plays or first_alike(play, self.fingerprints) is not None

    def promise_to_beat(self, forms: Iterable[str], agreements: Mapping[str, float]) -> float:
        """For a place in the final. It is negative if the game repeats none of these."""
        keys = [*(split(form)[0] for form in forms), *_alike(agreements)]
        return max((self.promises.get(key, -1.0) for key in keys), default=-1.0)


class DuplicateIndex:
    """Decides what is new, and how new."""

    def __init__(self, library: Sequence[KnownGame] = ()) -> None:
        self._library, self._seeds = library, list[KnownGame]()
        self._lean_seeds: list[KnownGame] = []
        """With the forms that pruning gives them."""
        self._index: KnownIndex | None = None
        self._twins = Twins()
        self._texts: dict[bytes, int] = {}
        self._plays: dict[bytes, str] = {}
        """The label of the first game that had each."""
        self._fingerprints, self._labels = bytearray(), list[str]()
        """Of each seed and written game."""
        self._recent_plays: deque[bytes] = deque(maxlen=RECENT_KEYS)
        self._tries: Counter[str] = Counter()
        self._proven_forms: set[str] = set()
        """Those in which a known game has been seen to play well."""

    def note(self, proposal: Proposal) -> int:
        """The number of the first proposal that had its text."""
        if proposal.text is None:
            return proposal.number
        return self._texts.setdefault(_key(proposal.text), proposal.number)

    def screen(self, proposal: Proposal) -> Evaluation | None:
        """Notes a proposal, and turns it down if it is not worth a worker's time."""
        if proposal.text is None:
            return Evaluation(Verdict(proposal.failure, proposal.refusal))
        first = self.note(proposal)
        if not proposal.parents:
            return None
        if first != proposal.number:
            return Evaluation(Verdict(Rejection.REPEAT, f"of candidate {first}"))
        try:
            profile_of(proposal.text)  # All that follows relies on reading it back.
        except LudemeError as error:
            return Evaluation(Verdict.unusable(error))
        form = _form_of(proposal.text)
        if form in self._proven_forms or self._tries[split(form)[0]] >= TRIES:
            return self.judge(proposal, Evaluation(Verdict(Rejection.VARIANT), form))
        return None

    def known(self, proposal: Proposal) -> KnownGames:
        """What spares a worker most repeats. `judge` checks the rest."""
        if not proposal.parents or proposal.text is None:
            return KnownGames()
        index, profile, form = self._known, profile_of(proposal.text), _form_of(proposal.text)
        known = index.relatives(profile, form, KNOWN_RELATIVES)
        # A goal in other words hides a game from the first search, and any wording may hide it from both.
        known += index.relatives({"play": profile.get("play", {})}, form, KNOWN_RELATIVES)
        known.append(self._seeds[proposal.family])
        written = self._twins.nearest(index.vector(profile), RECENT_GAMES)[:WRITTEN_RELATIVES]
        promises = self._twins.promises(RECENT_GAMES, written)
        promises |= dict.fromkeys([*index.by_rules, *(game.name for game in known)], math.inf)
        relatives = [Relative(game.name, game.text) for game in known]
        relatives += [Relative(game.name, game.text) for game in written]
        seeds = len(self._seeds)
        recent = max(seeds, len(self._labels) - RECENT_GAMES)
        return KnownGames(
            bytes(
                self._fingerprints[: seeds * FINGERPRINT_BYTES]
                + self._fingerprints[recent * FINGERPRINT_BYTES :]
            ),
            b"".join(self._recent_plays),
            tuple(dict.fromkeys(relatives)),
            promises,
        )

    def judge(self, proposal: Proposal, evaluation: Evaluation) -> Evaluation:
        """An offspring's evaluation with its novelty, and overruled if it repeats an earlier game."""
        assert proposal.text is not None
        whole, index, verdict = evaluation.pruned or proposal.text, self._known, evaluation.verdict
        texts = dict.fromkeys([evaluation.core or whole, whole])
        forms = [_form_of(text) for text in (*texts, proposal.text)]
        same = self._playing_like(evaluation.fingerprint)
        alike = [*filter(None, [same]), *_alike(evaluation.agreements)]
        originals = [*map(index.with_form, forms), *(name for name in alike if name in index.names)]
        known = next(filter(None, originals), None)
        distances = (index.nearest(profile_of(text), forms[0], evaluation.agreements) for text in texts)
        nearest, novelty = (known, 0.0) if known else min(distances, key=lambda each: each.novelty)
        original = known or self._twins.first_of(forms, alike)
        if same:
            verdict = replace(verdict, reason=Rejection.SAME_PLAY, detail=f"as {same}", fitness=0.0)
        elif verdict.reason is Rejection.VARIANT or (known and verdict.viable):
            verdict = replace(verdict, reason=Rejection.VARIANT, detail=f"of {original}")
        return replace(
            evaluation, verdict=verdict, novelty=novelty, nearest=nearest, variant_of=original, agreements={}
        )

    def add(self, candidate: Candidate) -> None:
        evaluation = candidate.evaluation
        is_named = candidate.is_seed or candidate.is_new_game
        if play := evaluation.fingerprint:
            if (key := _key(play)) not in self._plays:
                self._plays[key] = candidate.label
                self._recent_plays.append(key)
            if is_named:
                self._fingerprints += bytes.fromhex(play)
                self._labels.append(candidate.label)
        if candidate.is_seed:
            self._add_seed(candidate)
        elif candidate.is_new_game:
            core = evaluation.core or candidate.text
            # Not the form in which it was bred: another number might bring a dead rule to life.
            forms = _form_of(core), _form_of(candidate.text)
            self._twins.add(candidate, forms, self._known.vector(profile_of(core)))
        if evaluation.variant_of and candidate.evaluated and candidate.proposal.text:
            form = _form_of(candidate.proposal.text)
            if (is_known := self._known.with_form(form)) or self._twins.first_of([form], ()):
                self._tries[split(form)[0]] += 1
            if is_known and candidate.is_good_variant:
                self._proven_forms.add(form)

    def _add_seed(self, seed: Candidate) -> None:
        game = KnownGame(seed.label, seed.text, _form_of(seed.text), profile_of(seed.text))
        self._seeds.append(game)
        forms = {game.form, seed.evaluation.canonical_form or game.form}
        self._lean_seeds += [game._replace(form=form) for form in forms - {game.form}]
        if seed.verdict.viable:
            self._proven_forms |= forms
        self._index = None

    @property
    def _known(self) -> KnownIndex:
        if self._index is None:
            self._index = KnownIndex(self._seeds, self._library, self._lean_seeds)
        return self._index

    def _playing_like(self, play: str | None) -> str | None:
        """A seed or written game that is nearly the same, or any game that is just the same.

        A rule that seldom fires may mend a flawed game, so nearness to those is no fault.
        """
        if play is None:
            return None
        place = first_alike(play, self._fingerprints)
        return self._plays.get(_key(play)) if place is None else self._labels[place]


def read_ahead(*texts: str | None) -> Readings:
    """All that the index and the lineage will ask of these games. The index refuses one that does not read."""
    for text in filter(None, texts):
        with suppress(LudemeError):
            for read in (profile_of, rule_forms, _form_of):
                read(text)
    return {text: read_from(text) for text in filter(None, texts)}


def _alike(agreements: Mapping[str, float]) -> list[str]:
    return [name for name, agreement in agreements.items() if agreement >= ALIKE]


def _key(value: str) -> bytes:
    return bytes.fromhex(digest(value))


@reading
def _form_of(text: str) -> str:
    """Canonical text needs no binding to put it in order."""
    return canonical_form(tree_of(text).game)
