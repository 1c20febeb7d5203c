"""How a rule's player and name pick one of the board's tracks. Ludii has a different way for each family."""

from __future__ import annotations

from typing import Annotated, TypeAlias

from engine.board.tracks import LaidTrack
from engine.machine import NEUTRAL, OFF
from engine.machine.geometry.tracks import Course, Preference, course_for
from engine.wasm import Int
from ludemes.catalogue.declaration import Fixed, Sort
from ludemes.library.base import Rule
from ludemes.library.code import Code

TrackName: TypeAlias = Annotated[Fixed[str], Sort.TRACK_NAME]


def tracks_of(code: Code) -> tuple[LaidTrack, ...]:
    return code.setup.tracks


def pick_course(code: Code, user: Rule, player: Int, *preferences: Preference) -> Course:
    course = course_for(code, tracks_of(code), player, preferences)
    if not course.possible:
        user.warn(code, f"({user.form} ...) finds no track: check its name and owner against (track ...)")
    return course


def named_course(code: Code, user: Rule, name: str | None, owner: Int) -> Course:
    """With no name, the first track. With no owner the name must be whole, and with one it may be a part."""

    def fits(track: LaidTrack, player: int) -> bool:
        if name is None:
            return True
        return track.name == name if player == OFF else track.owner == player and name in track.name

    return pick_course(code, user, owner, fits)


def is_own(track: LaidTrack, player: int) -> bool:
    return track.owner == player


def is_shared(track: LaidTrack, _: int) -> bool:
    return track.owner == NEUTRAL
