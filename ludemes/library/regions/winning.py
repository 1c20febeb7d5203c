"""Sites found by playing moves out."""

from __future__ import annotations

from functools import partial

from engine.machine import FixedSites, Sites, SiteSet, set_aside
from engine.machine.play.results import each_player, is_active, player_after
from engine.machine.play.turn import play_function
from engine.machine.state.fields import MOVER, NEXT, PREV, RANK, WINNERS
from engine.wasm import Value, maximum
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.library.base import Effect, IgnoresKind, Kind, Region
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number


@ludeme("sites Winning")
class SitesWinning(IgnoresKind, Region):
    """Where those of the moves end that would win at once for the player, if it were their turn.

    The kind of site makes no difference.
    """

    kind: Kind = None
    who: Fixed[Player | Role | None] = None
    moves: Effect | None = None
    name: Fixed[str | None] = None

    weight = 0
    english = "@ where {who:player} would win at once on choosing to {moves:choice|make no move}"
    unspoken = ("name",)

    def sites(self, code: Code) -> Sites:
        self.warn_unused(code, "name", when="as in Ludii")
        if self.who is None or self.moves is None:
            self.warn(code, "(sites Winning ...) is empty unless it has a player and some moves")
            return FixedSites(code, ())
        given, found = code.let(player_number(code, self.who)), SiteSet(code)
        with code.when((given - 1).indexes(code.setup.players) & is_active(code, given)), code.trial():
            player = given.assume(1, code.setup.players)
            with code.when(player != code.mover):
                _give_turn(code, player)
            with set_aside(code, partial(self.moves.generate, code)) as moves, moves.each() as move:
                with code.when((move.target >= 0) & ~found.contains(move.target)), code.trial():
                    code.call(play_function(code, code.rules), move.address, 0)
                    rank = code.let(code[RANK][player])
                    with code.when((rank != 0) & (rank <= maximum(code[WINNERS].value, 1) * 2)):
                        found.add(move.target)
        return found


def _give_turn(code: Code, player: Value) -> None:
    code[MOVER].set(player)
    code[NEXT].set(player_after(code, player))
    with (
        each_player(code) as other,
        code.when(is_active(code, other) & (player_after(code, other) == player)),
    ):
        code[PREV].set(other)
