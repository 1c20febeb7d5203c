"""Ways to name a player, or several."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import auto

from engine import ir
from engine.machine import NEUTRAL, OFF, Field, teams
from engine.machine.play.results import each_player
from engine.machine.sites.bitboards import Among
from engine.wasm import TRUE, Value, as_value, choose
from ludemes.catalogue.declaration import Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number, PlayerNumber, Rule
from ludemes.library.code import Code


class Role(Symbol):
    Mover = auto()
    Next = auto()
    Prev = auto()
    Player = auto()
    Neutral = auto()
    Shared = auto()
    Each = auto()
    All = auto()
    Enemy = auto()
    Friend = auto()
    Ally = auto()
    NonMover = auto()
    TeamMover = auto()
    P1, P2, P3, P4, P5, P6, P7, P8 = (f"P{number}" for number in range(1, 9))
    P9, P10, P11, P12, P13, P14, P15, P16 = (f"P{number}" for number in range(9, 17))
    Team1, Team2, Team3, Team4, Team5, Team6, Team7, Team8 = (f"Team{number}" for number in range(1, 9))
    Team9, Team10, Team11, Team12, Team13, Team14, Team15, Team16 = (f"Team{n}" for n in range(9, 17))

    @property
    def is_team(self) -> bool:
        return self.startswith("Team")

    @property
    def is_several(self) -> bool:
        """Whether it may stand for more than one player."""
        return self.is_team or self in (Role.All, Role.Enemy, Role.Friend, Role.Ally, Role.NonMover)

    def fixed_number(self, players: int) -> int | None:
        """The player's number, for a role that is the same throughout a game."""
        if self[-1].isdigit():
            return int(self.removeprefix("P").removeprefix("Team"))
        if self in (Role.Shared, Role.Each, Role.All):
            return players + 1
        return NEUTRAL if self is Role.Neutral else None


@ludeme("player")
class Player(Rule):
    """The player with this number."""

    number: PlayerNumber

    weight = 0

    def in_english(self, say: Narrator) -> str:
        return say.player(self.number)


Who = Role | Player | Number


def player_number(code: Code, who: Who) -> Value:
    """As in Ludii, a role that stands for several players, such as `Enemy`, has the number -1; a team has its own."""
    if isinstance(who, Player):
        return who.number.emit(code)
    if isinstance(who, Number):
        return who.emit(code)
    fixed = who.fixed_number(code.setup.players)
    if fixed is not None:
        if who[-1].isdigit() and fixed > code.setup.players:
            code.warn(f"there is no {who} in a game of {code.setup.players}")
        return as_value(fixed)
    if who is Role.Player:
        return read_register(code, "player", "the role Player")
    if who is Role.TeamMover:
        return teams.team_of(code, code.mover) if teams.in_use(code) else as_value(OFF)
    turns = {Role.Mover: code.mover, Role.Next: code.next, Role.Prev: code.prev}
    if who not in turns:
        code.warn(f"{who} stands for several players, where the rule needs one")
    return turns.get(who, as_value(OFF))


def lowered_player(code: Code, who: Who) -> ir.Expr:
    if isinstance(who, Role):
        return ir.formula(who, lambda: player_number(code, who))
    return (who.number if isinstance(who, Player) else who).lowered(code)


def owner_number(role: Role, players: int, owned: Rule) -> int:
    """For a piece of equipment or a phase. As in Ludii, it may be that of a player who is not in this game."""
    number = role.fixed_number(players)
    if number is None:
        remedy = f"use P1 to P{players}, Each, Neutral or Shared"
        raise owned.error(f"{role} cannot own equipment here", remedy)
    return number


def includes(code: Code, who: Who, owner: Value) -> Value:
    """Whether the owner of a piece is among those named."""
    if who is Role.All:
        return TRUE
    if not isinstance(who, Role) or not who.is_several:
        return owner == player_number(code, who)
    owner = code.let(owner)
    if who is Role.Enemy:
        return (owner - 1).indexes(code.setup.players) & ~teams.is_friend(code, owner)
    if who is Role.NonMover:
        return owner.indexes(code.setup.shared) & (owner != code.mover)
    if who is Role.Ally:
        return teams.is_friend(code, owner) & (owner != code.mover)
    if who in (Role.Friend, Role.TeamMover):
        return teams.is_friend(code, owner)
    return teams.team_of(code, owner) == player_number(code, who)


def owned_by(code: Code, field: Field, who: Who) -> Among | None:
    """The same as `includes`, for the owner that a field holds. Sides that can change have no such test."""
    if who is Role.All:
        return ~Among(field, ())
    if not isinstance(who, Role) or not who.is_several:
        return Among(field, (player_number(code, who),))
    if who is Role.NonMover:
        return ~Among(field, (code.mover, code.setup.shared))
    if teams.in_use(code):
        return None
    if who is Role.Enemy:
        return ~Among(field, (NEUTRAL, code.mover, code.setup.shared))
    return Among(field, (code.mover,)) if who is Role.Friend else None


@contextmanager
def each_named_player(code: Code, who: Who) -> Iterator[Value]:
    """Goes through the real players among those named."""
    if isinstance(who, Role) and who.is_several:
        with each_player(code) as player, code.when(includes(code, who, player)):
            yield player
    else:
        player = code.let(player_number(code, who))
        with code.when(TRUE if not isinstance(who, Role) else (player - 1).indexes(code.setup.players)):
            yield player


def first_owned(code: Code, owned: Iterable[tuple[int, int]], player: Value) -> Value:
    """Of these pairs of an owner and a number, the first number that is the player's, or `OFF`."""
    nobody, firsts = code.setup.shared + 1, dict(reversed(list(owned)))
    player, table = code.let(player), code.table(firsts.get(owner, OFF) for owner in range(nobody + 1))
    return table[choose(player.indexes(nobody), player, nobody)]


def score_index(code: Code, player: Value) -> Value:
    """A player's number, fit to index the scores. Ludii keeps none for `Shared`, which is also `All` and `Each`."""
    player, message = code.let(player), "Ludii fails on the score of Shared, All or Each"
    if player.constant == code.setup.shared:
        code.warn(message)
    elif player.high >= code.setup.shared:
        code.quirk_if(player == code.setup.shared, message)
    return code.owner(player)


def read_register(code: Code, name: str, spelling: str) -> Value:
    if name not in code.registers:
        warn_unset(code, spelling)
    return code.register(name)


def warn_unset(code: Code, spelling: str) -> None:
    code.warn(f"{spelling} is used where nothing sets it, so it is -1")
