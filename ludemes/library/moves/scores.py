"""Scoring."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine import CodeGen, MoveDraft, Sink, action
from engine.machine.state.fields import SCORE
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Typical, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, series
from ludemes.library.base import Effect, Number, PlayerNumber, Then
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, Who, each_named_player, score_index

Points = Annotated[Number, Typical(1, 3)]


@action
def _change_score(code: CodeGen, player: Value, points: Value, *, adding: bool) -> None:
    code[SCORE][player] = code[SCORE][player] + points if adding else points


def _offer_scores(code: Code, who: Who, points: Number, adding: bool, sink: Sink) -> None:
    code.need(SCORE)
    amount = code.let(points.emit(code))
    with each_named_player(code, who) as player:
        index = code.owner(player) if isinstance(who, Role) else score_index(code, player)
        sink(MoveDraft(partial(_change_score, code, index, amount, adding=adding)))


@ludeme("addScore", ConceptTag.Scoring)
class AddScore(Effect):
    """Adds to a player's score."""

    who: Fixed[Player | Role]
    points: Points
    then: Fixed[Then | None] = None

    offers = (Feature.SCORES,)
    weight = 0.3
    idioms = (("(addScore Mover 1)", Feature.SCORES),)

    def offer(self, code: Code, sink: Sink) -> None:
        _offer_scores(code, self.who, self.points, True, sink)

    def in_english(self, say: Narrator) -> str:
        scores = say.does(self.who, "scores").removeprefix("you ")
        if thing := self.points.thing_counted(say):
            return f"{scores} 1 point for each {thing}"
        return f"{scores} {counted(say.number(self.points), 'point')}"


@ludeme("addScore", ConceptTag.Scoring)
class AddScores(Effect):
    """Adds to each of these players' scores the matching amount."""

    players: tuple[PlayerNumber, ...] | tuple[Role, ...]
    points: tuple[Points, ...]
    then: Then | None = None

    offers = (Feature.SCORES,)
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        if len(self.players) != len(self.points):
            self.warn(code, f"(addScore ...) has {len(self.players)} players and {len(self.points)} amounts")
        players: tuple[Who, ...] = self.players
        for who, points in zip(players, self.points, strict=False):
            _offer_scores(code, who, points, True, sink)

    def in_english(self, say: Narrator) -> str:
        players: tuple[Who, ...] = self.players
        pairs = zip(players, self.points, strict=False)
        return "add " + series(f"{say.number(points)} to {say.whose(who)} score" for who, points in pairs)


@ludeme("set Score", ConceptTag.Scoring)
class SetScore(Effect):
    """Sets a player's score."""

    who: Player | Role
    points: Points
    then: Then | None = None

    offers = (Feature.SCORES,)
    weight = 0.1
    english = "set {who:whose} score to {points}"

    def offer(self, code: Code, sink: Sink) -> None:
        _offer_scores(code, self.who, self.points, False, sink)
