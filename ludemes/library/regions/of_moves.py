"""Sites that moves start from, end on, pass over, have captured or would win on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from engine.machine import Field, FixedSites, Sites, SiteSet
from engine.machine.pieces.deferred_captures import TO_CLEAR
from engine.machine.play.last_move import PASSED, SOURCE, TARGET, TOUCHED
from engine.machine.play.legal import early_moves
from engine.machine.play.results import each_player, is_active, player_after
from engine.machine.play.turn import play_function
from engine.machine.state.fields import LAST_FROM, LAST_TO, MOVER, NEXT, PREV, RANK, WINNERS
from engine.wasm import Value, choose, maximum
from ludemes.catalogue import children
from ludemes.catalogue.declaration import Fixed, Ludeme, ludeme, shared_fields
from ludemes.library.base import Effect, IgnoresKind, Kind, Moves, Region
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number


@shared_fields
class EndsOfMoves(Region):
    moves: Fixed[Moves]

    weight = 0
    end: ClassVar[int]

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        self.moves.generate(code, lambda draft: found.add((draft.source, draft.target)[self.end]))
        return found


@ludeme("sites From")
class SitesFrom(EndsOfMoves):
    """Where these moves would start."""

    end = SOURCE
    english = "@ from which you could {moves:choice}"


@ludeme("sites To")
class SitesTo(EndsOfMoves):
    """Where these moves would end."""

    end = TARGET
    english = "@ where you could end a move if you were to {moves:choice}"


@ludeme("sites Between")
class SitesPassed(Region):
    """What these slides and hops would pass over."""

    moves: Fixed[Moves]

    weight = 0
    english = "@ that would be passed over if you were to {moves:choice}"

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        with self.moves.listed(code) as moves, moves.each() as move, code.trial():
            with code.range(code.setup.nowhere) as site:
                code[PASSED][site] = 0
            code.steps.run(*move.actions)
            found.add_all(LastBetween().sites(code))
        return found


@ludeme("last Between")
class LastBetween(Region):
    """What the last move slid or hopped over."""

    weight = 0
    english = "@ passed over by the last move"

    def sites(self, code: Code) -> Sites:
        return _marked(code, PASSED, code.setup.nowhere)


def _marked(code: Code, field: Field, length: int) -> Sites:
    marks, sites = code[field], FixedSites(code, range(length))
    return sites.where(lambda site: marks[choose(site.indexes(length), site, 0)] != 0)


@shared_fields
class LastEnds(IgnoresKind, Region):
    kind: Kind = None

    weight = 0
    end: ClassVar[int]

    def sites(self, code: Code) -> Sites:
        if id(self) in code.analysis(_in_own_consequences):
            self.warn(code, f"Ludii fails on ({self.form}) in a move's (then ...), which it works out again")
        code.quirk_if(early_moves(code) == 0, f"Ludii fails on ({self.form}) before the first move")
        found = SiteSet(code)
        found.add(code[(LAST_FROM, LAST_TO)[self.end]].value)
        found.add_all(_marked(code, TOUCHED[self.end], len(code.setup.board)))
        return found


def _in_own_consequences(code: Code) -> set[int]:
    """The ludemes that a chosen move's `then` works out, as opposed to the `then` of one of its effects."""

    def gather(node: Ludeme, within: bool) -> Iterator[int]:
        if within:
            yield id(node)
        if node.form != ("then" if within else "apply"):
            for child in children(node):
                yield from gather(child, within or node.form == "then")

    return set(gather(code.symbols.ludemes[0], False))


@ludeme("sites LastFrom")
class SitesLastFrom(LastEnds):
    """Where the last move started, and where each action that it led to did.

    The kind of site makes no difference.
    """

    end = SOURCE
    english = "@ where the last move, or one of its effects, started"


@ludeme("sites LastTo")
class SitesLastTo(LastEnds):
    """Where the last move ended, and where each action that it led to did.

    The kind of site makes no difference.
    """

    end = TARGET
    english = "@ where the last move, or one of its effects, ended"


@ludeme("sites ToClear")
class SitesToClear(IgnoresKind, Region):
    """The sites whose pieces will be removed when the turn ends. The kind of site makes no difference."""

    kind: Kind = None

    weight = 0
    english = "@ whose piece is to be removed at the end of this turn"

    def sites(self, code: Code) -> Sites:
        return _marked(code, TO_CLEAR, len(code.setup.board))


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
            with self.moves.listed(code) as moves, moves.each() as move:
                with code.when((move.target >= 0) & ~found.contains(move.target)), code.trial():
                    code.call(play_function(code, code.rules), move.address, 0, 0)
                    rank = code.let(code[RANK][player])
                    with code.when((rank != 0) & (rank <= maximum(code[WINNERS].value, 1) * 2)):
                        found.add(move.target)
        return found


def _give_turn(code: Code, player: Value) -> None:
    code[MOVER].set(player)
    code[NEXT].set(player_after(code, player))
    with each_player(code) as other:
        with code.when(is_active(code, other) & (player_after(code, other) == player)):
            code[PREV].set(other)
