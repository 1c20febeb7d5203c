"""Dice as equipment."""

from __future__ import annotations

from typing import Annotated

from engine.machine import Trait
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, inflected, series
from ludemes.library.base import Item
from ludemes.library.code import Code
from ludemes.library.roles import Role

MAX_DICE = 30
MAX_FACES = 100


@ludeme("dice")
class Dice(Item):
    """`num` dice with `d` faces each, numbered up from `from`, or with the faces listed. Six from 1 by default."""

    d: Named[Annotated[int, Typical(2, 6)] | None] = None
    faces: Named[Kept[tuple[int, ...] | None]] = None
    faces_by_die: Named[Fixed[tuple[tuple[int, ...], ...] | None]] = None
    from_: Named[Kept[Annotated[int, Typical(0, 1)] | None]] = None
    owner: Fixed[Role | None] = None
    num: Named[Annotated[int, Typical(1, 4)]]
    biased: Named[Fixed[tuple[int, ...] | None]] = None

    exclusive = (("faces", "faces_by_die", "from_"),)
    offers = (Feature.DICE,)
    idioms = ("(dice num:1)", "(dice d:2 from:0 num:4)")
    unspoken = ("biased",)

    def traits(self) -> Trait:
        return Trait.NO_PASS_DRAW

    def prepare(self, code: Code) -> None:
        if self.biased is not None:
            self.warn(code, "(dice ...) makes no use of `biased:`, and rolls fair dice")

    def faces_of_each_die(self) -> list[tuple[int, ...]]:
        if not 1 <= self.num <= MAX_DICE:
            raise self.error(f"there cannot be {self.num} dice", f"give from 1 to {MAX_DICE}")
        first, size = 1 if self.from_ is None else self.from_, 6 if self.d is None else self.d
        numbered = tuple(range(first, first + min(size, MAX_FACES + 1)))
        alike = [numbered if self.faces is None else self.faces] * self.num
        dice = list(self.faces_by_die or alike)[: self.num]
        if len(dice) < self.num:
            raise self.error(f"`facesByDie` lists {len(dice)} dice, and `num` is {self.num}")
        if not all(1 <= len(faces) <= MAX_FACES for faces in dice):
            raise self.error(f"a die must have from 1 to {MAX_FACES} faces")
        return dice

    def in_english(self, say: Narrator) -> str:
        dice = self.faces_of_each_die()
        shown = [series(map(str, faces), "or") for faces in dict.fromkeys(dice)]
        faces = f"{'each ' * (len(dice) > 1)}showing {shown[0]}"
        if len(shown) > 1:
            faces = "showing in turn " + "; ".join(series(map(str, each), "or") for each in dice)
        there = "there is" if len(dice) == 1 else "there are"
        owner = there if self.owner in (None, Role.Shared) else say.has(self.owner)
        return f"{owner} {counted(len(dice), inflected('die', 'dice'))}, {faces}"
