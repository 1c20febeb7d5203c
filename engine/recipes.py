"""How a game reaches another process: as the call that compiles it there."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from engine.errors import InvalidValue

_KEPT_GAMES = 32


@dataclass(frozen=True, eq=False)
class Recipe:
    """It is unpickled as the one `Game` that the process keeps for it. No user holds that, as they could close it."""

    compile: Callable[[], object]
    fingerprint: int
    """That of the game's first program."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _compiled, (self._pickled, self.fingerprint)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.compile)


@lru_cache(maxsize=_KEPT_GAMES)
def _compiled(pickled: bytes, fingerprint: int) -> object:
    """A pool unpickles its game for every task, and compiles it once."""
    game = pickle.loads(pickled)()
    if game._program.fingerprint != fingerprint:
        raise InvalidValue(
            f"{game.name} was pickled by a version of ludogen that compiles it differently: "
            "to keep a position, save an engine.Record"
        )
    return game
