"""Sites that moves start from, end on, pass over or have captured."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from engine.machine import Field, FixedSites, Sites, SiteSet, set_aside
from engine.machine.pieces.deferred_captures import TO_CLEAR
from engine.machine.play.last_move import PASSED, SOURCE, TARGET, TOUCHED
from engine.machine.state.fields import LAST_FROM, LAST_TO, MOVES
from engine.wasm import choose
from ludemes.catalogue import children
from ludemes.catalogue.declaration import Fixed, Ludeme, ludeme
from ludemes.library.base import IgnoresKind, Kind, Moves, Region
from ludemes.library.code import Code


@dataclass(frozen=True, kw_only=True)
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
        with set_aside(code, partial(self.moves.generate, code)) as moves, moves.each() as move, code.trial():
            with code.range(code.setup.nowhere) as site:
                code[PASSED][site] = 0
            code.steps.run(*move.actions)
            found.add_all(_passed(code))
        return found


@ludeme("last Between")
class LastBetween(Region):
    """What the last move slid or hopped over."""

    weight = 0
    english = "@ passed over by the last move"

    def sites(self, code: Code) -> Sites:
        return _passed(code)


def _passed(code: Code) -> Sites:
    return _marked(code, PASSED, code.setup.nowhere)


def _marked(code: Code, field: Field, length: int) -> Sites:
    marks = code[field]
    return FixedSites(code, range(length)).where(
        lambda site: marks[choose(site.indexes(length), site, 0)] != 0
    )


@dataclass(frozen=True, kw_only=True)
class LastEnds(IgnoresKind, Region):
    kind: Kind = None

    weight = 0
    end: ClassVar[int]

    def sites(self, code: Code) -> Sites:
        if id(self) in code.analysis(_in_own_consequences):
            self.warn(code, f"Ludii fails on ({self.form}) in a move's (then ...), which it works out again")
        code.quirk_if(code[MOVES].value == 0, f"Ludii fails on ({self.form}) before the first move")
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
