"""Lists of players."""

from __future__ import annotations

from collections.abc import Callable
from enum import auto

from engine.machine import NumberList, teams
from engine.wasm import TRUE, Row, Value
from ludemes.catalogue.declaration import Fixed, Named, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import Condition, Numbers, PlayerNumber
from ludemes.library.code import Code


class Company(Symbol):
    All = auto()
    Ally = auto()
    Enemy = auto()
    Friend = auto()
    NonMover = auto()

    def includes(self, code: Code, of: Value, player: Value) -> Value:
        if self is Company.All:
            return TRUE
        if self is Company.NonMover:
            return (player != code.mover) & (player != code.setup.shared)
        real = (player - 1).indexes(code.setup.players)
        together = teams.team_of(code, player) == teams.team_of(code, of)
        if self is Company.Enemy:
            # With teams, Ludii leaves the mover out of anyone's enemies.
            return real & ~together & (player != code.mover if teams.in_use(code) else TRUE)
        return real & together & (player != of if self is Company.Ally else TRUE)


@ludeme("players")
class PlayersOfCompany(Numbers):
    """Each `(player)` who stands in this way to the mover, or to `of`, and for whom the condition holds.

    `All` includes the neutral and the shared owner, and `NonMover` the neutral one.
    """

    company: Fixed[Company]
    of: Named[Fixed[PlayerNumber | None]] = None
    if_: Named[Condition | None] = None

    binds = {"if_": ("player",)}

    def values(self, code: Code) -> Row:
        of = number_or(code, self.of, code.mover)
        exists = (of != 0) & (of <= code.setup.players)
        condition = _if_teams(code, self, self.if_) if self.company is Company.Friend else self.if_
        return _players(code, lambda player: exists & self.company.includes(code, of, player), condition)

    def in_english(self, say: Narrator) -> str:
        of = say.player(self.of)
        company = {
            Company.All: "all the players",
            Company.Ally: f"the allies of {of}",
            Company.Enemy: f"the opponents of {of}",
            Company.Friend: f"the players on the same side as {of}",
            Company.NonMover: "the players other than you",
        }[self.company]
        return company + say.fill(self, "[ for whom {if_}]")


class TeamName(Symbol):
    Team1, Team2, Team3, Team4, Team5, Team6, Team7, Team8 = (f"Team{n}" for n in range(1, 9))
    Team9, Team10, Team11, Team12, Team13, Team14, Team15, Team16 = (f"Team{n}" for n in range(9, 17))


@ludeme("players")
class PlayersOfTeam(Numbers):
    """Each `(player)` of the team for whom the condition holds."""

    team: Fixed[TeamName]
    if_: Named[Condition | None] = None

    binds = {"if_": ("player",)}
    english = "the players of {team}[ for whom {if_}]"

    def values(self, code: Code) -> Row:
        number, condition = int(self.team.removeprefix("Team")), _if_teams(code, self, self.if_)
        return _players(code, lambda player: teams.team_of(code, player) == number, condition)


def _if_teams(code: Code, user: Numbers, condition: Condition | None) -> Condition | None:
    """Ludii tests the condition only in a game with teams."""
    if condition is None or teams.in_use(code):
        return condition
    user.warn(code, "in a game with no teams, this (players ...) makes no use of its `if:`")
    return None


def _players(code: Code, belongs: Callable[[Value], Value], condition: Condition | None) -> Row:
    owners = code.setup.shared + 1
    players = NumberList(code, owners)
    with code.range(owners) as player, code.when(belongs(player)), code.bind(player=player):
        with code.when(holds(code, condition)):
            players.append(player)
    return players.row
