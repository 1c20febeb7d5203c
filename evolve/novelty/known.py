"""What a worker is told of the games before its own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from evolve.chance import digest
from evolve.similarity.play import first_alike

KEY_BYTES = 8


def key(value: str) -> bytes:
    return bytes.fromhex(digest(value))


@dataclass(frozen=True)
class Known:
    """A bounded part of the register, packed to travel with every job. The register has the last word."""

    games: bytes = b""
    """The fingerprints of the seeds and the latest finds."""
    labels: str = ""
    """A line for each of those."""
    plays: bytes = b""
    """A key for the fingerprint of each of the latest games that agents played."""
    outlines: bytes = b""
    """A key for each of the latest outlines that are not new."""
    relatives: tuple[str, ...] = ()
    """The texts of the seeds and finds that this game is most likely to repeat."""

    def alike(self, play: str) -> str | None:
        """The seed or find that plays like this."""
        place = first_alike(play, self.games)
        return None if place is None else self.labels.split("\n")[place]

    def has_play(self, play: str) -> bool:
        return _holds(self.plays, play)

    def has_outline(self, outline: str) -> bool:
        return _holds(self.outlines, outline)


def packed(labels: Iterable[str]) -> str:
    return "\n".join(" ".join(label.splitlines()) for label in labels)


def _holds(keys: bytes, value: str) -> bool:
    """A match across two keys is as unlikely as a collision."""
    return key(value) in keys
