"""Stages of a playtest that hold a game to the brief in what is played, and not only in what is written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import ludemes
from engine import Game
from evolve.brief import equipment, in_text
from evolve.brief.replays import Replay
from evolve.brief.table import Brief, Miss
from evolve.brief.wording import OF_THE_START, is_covered
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Played
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejected, Rejection
from ludemes.analysis import parts_with, without_mechanism
from ludemes.rules import GameRules

FAIR_SHARE = 1 / 3
"""Of the agents' games, in which an included mechanism must occur."""
_FIRST_RANDOM_GAMES = 4
"""Replays are slow beside playouts, and most games that run out of pieces always do."""
_SOWN = "sow capture"


def require(misses: Iterable[Miss]) -> None:
    for miss in misses:
        raise Rejected(Rejection.OFF_BRIEF, str(miss))


class BriefStages:
    """For one game. Each method is a stage."""

    def __init__(self, brief: Brief, rules: GameRules) -> None:
        self._brief, self._rules = brief, rules
        self._replays: dict[Played, Replay] = {}

    def text(self, _: Playtest) -> None:
        require(in_text.misses(self._brief, self._rules))

    def random_play(self, test: Playtest) -> None:
        require(self._ruled_out(test.evidence.game, test.evidence.sampled_play[:_FIRST_RANDOM_GAMES]))

    def agent_play(self, test: Playtest, doubt: float = 0) -> None:
        """A share or a mean must be missed by `doubt` standard errors."""
        evidence = test.evidence
        require(self._length(evidence.games, doubt))
        require(self._unused(evidence.game, evidence.self_play or evidence.sampled_play, doubt))
        games = [*evidence.self_play, *evidence.strong_play, *evidence.sampled_play]
        require(self._ruled_out(evidence.game, games))

    def _ruled_out(self, game: Game, games: Sequence[Played]) -> Iterator[Miss]:
        """An avoided mechanism is not in the text by now, but a plain move can still capture or stack."""
        brief = self._brief
        if not (brief.lists_pieces or {"capture", "stack"} & set(brief.avoid)):
            return
        for replay in self._replayed(game, games):
            if brief.lists_pieces:
                yield from equipment.shortages(brief, replay.pieces_needed(), "a game")
            for word, occurs in (("capture", replay.has_capture), ("stack", replay.has_stack)):
                if word in brief.avoid and occurs():
                    yield Miss("avoid", "it occurs in play", word=word)

    def _unused(self, game: Game, games: Sequence[Played], doubt: float) -> Iterator[Miss]:
        for word in (word for word in self._brief.include if word not in OF_THE_START):
            count = sum(self._occurs(word, list(self._replayed(game, games))))
            if (share := Estimate.share(count, len(games))) and share.narrowed(doubt)[1] < FAIR_SHARE - 1e-9:
                yield Miss("include", f"it occurs in {count} of {len(games)} games", word=word)

    def _occurs(self, word: str, replays: Sequence[Replay]) -> list[bool]:
        """A mechanism occurs in a game that could not have been played without it."""
        if word == "stack":
            return [replay.has_stack() for replay in replays]
        if word == "capture":
            sown = self._occurs(_SOWN, replays) if parts_with(self._rules, _SOWN) else [False] * len(replays)
            return [is_sown or replay.has_capture() for is_sown, replay in zip(sown, replays, strict=True)]
        # To take a piece of one's own is no capture. Seeds are nobody's.
        must_take = word != _SOWN and is_covered(word, ["capture"])
        with ludemes.load(without_mechanism(self._rules, word)) as other:
            return [
                (not must_take or replay.has_capture()) and not replay.is_possible_in(other)
                for replay in replays
            ]

    def _length(self, games: Sequence[Played], doubt: float) -> Iterator[Miss]:
        if (wanted := self._brief.plies) and (plies := Estimate.mean(game.plies for game in games)):
            low, high = plies.narrowed(doubt)
            if high < wanted[0] or low > wanted[1]:
                minutes = plies.value * self._brief.seconds_per_move / 60
                yield Miss("minutes", f"a game of {plies.value:.0f} moves takes about {minutes:.1f}")

    def _replayed(self, game: Game, games: Sequence[Played]) -> Iterator[Replay]:
        for played in games:
            if played not in self._replays:
                self._replays[played] = Replay(game, played)
            yield self._replays[played]
