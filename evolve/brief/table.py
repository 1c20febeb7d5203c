"""The `[brief]` table of a config."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from evolve.brief import wording
from ludemes.rules import BoardItem


class Miss(NamedTuple):
    """A demand of the brief that a game does not meet."""

    key: str
    detail: str
    amount: int = 1
    """How far off the game is. Breeding lowers it step by step."""
    word: str = ""
    """The mechanism, for `include` and `avoid`."""

    def __str__(self) -> str:
        word = f' has "{self.word}"' if self.word else ""
        return f"brief.{self.key}{word}: {self.detail}"


def demand_in(detail: str) -> str | None:
    """The demand that the detail of a rejection names, if it is a `Miss` or tells of a dead rule."""
    names_one = detail.startswith(("brief.", "variation.frozen", "variation.required"))
    return detail.partition(": ")[0] if names_one else None


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _range(most: float, example: str) -> Callable[[object], list[float]]:
    """A lone number is the most that is wanted."""

    def read(value: object) -> list[float]:
        ends: list[Any] = value if isinstance(value, list) else [0, value]
        are_numbers = len(ends) == 2 and all(type(end) in (int, float) for end in ends)
        if not (are_numbers and 0 <= ends[0] < ends[1] <= most):
            raise ValueError(
                f"must be [low, high], rising from 0 to {most:,}, such as {example}, not {value!r}"
            )
        return [float(end) for end in ends]

    return read


def _span(ends: list[float] | None) -> str:
    return " to ".join(f"{end:g}" for end in ends or ())


def _board(written: str) -> str:
    wording.boards(written)
    return written


def _dice(written: object) -> str:
    text = f"{written}d6" if type(written) is int else str(written)
    count, faces = wording.dice(text)
    return f"{count}d{faces}"


Supply = Annotated[int, Field(ge=0, le=10**6)]
Words = Annotated[list[Annotated[str, AfterValidator(wording.mechanism)]], BeforeValidator(_listed)]


class Brief(BaseModel):
    """What a designer wants. A key that is None demands nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    board: Annotated[str, AfterValidator(_board)] | None = None
    pieces: Annotated[list[Supply], BeforeValidator(_listed)] | None = None
    """How many each side has, of each kind."""
    shared_pieces: Supply | None = None
    dice: Annotated[str, BeforeValidator(_dice)] | None = None
    include: Words = []
    avoid: Words = []
    minutes: Annotated[list[float], BeforeValidator(_range(10_000, "[5, 20]"))] | None = None
    seconds_per_move: Annotated[float, Field(ge=0.1, le=3600, allow_inf_nan=False)] = 15.0
    max_sentences: Annotated[int, Field(ge=2, le=1000)] | None = None
    stray: Annotated[list[float], BeforeValidator(_range(1, "[0.3, 1]"))] | None = None
    """The distance in rules from the nearest seed."""
    min_novelty: Annotated[float, Field(ge=0, lt=1, allow_inf_nan=False)] | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True, exclude={"seconds_per_move"}))

    @property
    def boards(self) -> tuple[BoardItem, ...]:
        return wording.boards(self.board) if self.board else ()

    @property
    def lists_pieces(self) -> bool:
        """If it does, the designer owns nothing that it does not list, not even dice."""
        return self.pieces is not None or self.shared_pieces is not None

    @property
    def dice_owned(self) -> tuple[int, int] | None:
        """How many, and the faces of each. None if any will do."""
        return wording.dice(self.dice) if self.dice else (0, 6) if self.lists_pieces else None

    @property
    def plies(self) -> list[float] | None:
        return self.minutes and [round(60 * each / self.seconds_per_move, 1) for each in self.minutes]

    def in_words(self) -> list[str]:
        """A phrase for each demand."""
        pieces = " + ".join(map(str, self.pieces or ()))
        phrases = [
            (self.board, f"board {self.board}"),
            (self.pieces, f"at most {pieces} pieces a side"),
            (self.shared_pieces, f"at most {self.shared_pieces} shared pieces"),
            (self.dice_owned, f"dice {self.dice}" if self.dice else "no dice"),
            (self.include, f"with {', '.join(self.include)}"),
            (self.avoid, f"without {', '.join(self.avoid)}"),
            (self.minutes, f"{_span(self.minutes)} minutes at {self.seconds_per_move:g} seconds a move"),
            (self.max_sentences, f"at most {self.max_sentences} sentences of rules"),
            (self.stray, f"{_span(self.stray)} from the nearest seed"),
            (self.min_novelty, f"novelty of at least {self.min_novelty}"),
        ]
        return [phrase for is_asked, phrase in phrases if is_asked]

    @model_validator(mode="after")
    def _check(self) -> Self:
        for word in self.include:
            if wording.is_covered(word, self.avoid):
                raise ValueError(f'include has "{word}", which avoid rules out: take it out of one list')
            if wording.is_covered(word, ["dice"]) and self.dice_owned and not self.dice_owned[0]:
                raise ValueError(f'include has "{word}", and no dice are owned: add dice = 1, or more')
        if self.lists_pieces and not any([*(self.pieces or ()), self.shared_pieces]):
            raise ValueError("no pieces are owned: raise pieces or shared_pieces, or leave both out")
        return self
