"""Evidence files: what they may say, and how they are read."""

from __future__ import annotations

import datetime
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationError
from pydantic_core import ErrorDetails

from evolve.config.messages import explain
from evolve.config.schema import TomlTable
from evolve.config.toml_text import read_toml
from evolve.errors import RunError
from evolve.history.dates import Period, read_period
from evolve.history.evidence import CERTAIN, EvidenceClaim, EvidenceItem, HistoricalEvidence
from evolve.history.places import Location, at, locate
from ludemes.analysis import check_pattern
from ludemes.errors import did_you_mean

SUFFIX = ".evidence.toml"
KINDS = ("artifact", "rules text", "depiction", "ethnography", "historical account")


def _kind(value: str) -> str:
    kind = " ".join(re.split(r"[\s_-]+", value.strip().lower())).replace("artefact", "artifact")
    if kind not in KINDS:
        raise ValueError(did_you_mean(kind, KINDS) or f"the kinds are {', '.join(KINDS)}")
    return kind


def _source(value: str) -> str:
    if not value.strip():
        raise ValueError("name the object or the text")
    return " ".join(value.split())


def _confidence(value: object) -> float:
    text = str(value).strip().lower()
    if text == "certain":
        return CERTAIN
    if found := re.fullmatch(r"(\d*\.?\d+(?:e-\d+)?)\s*(%?)", text):
        share = float(found[1]) / (100 if found[2] else 1)
        if 0 < share <= 1:
            return share
    raise ValueError('write a number above 0 and at most 1, such as 0.8, or "80%", or "certain"')


def _place(value: object) -> Location:
    match value:
        case str():
            return locate(value)
        case [int() | float() as latitude, int() | float() as longitude]:
            return at(latitude, longitude)
    raise ValueError('write a name, such as "Babylon", or [latitude, longitude]')


def _date(value: object) -> Period:
    match value:
        case datetime.date():
            return Period(value.year, value.year)
        case [first, last]:
            return read_period(f"{_year_or_text(first)} to {_year_or_text(last)}")
    return read_period(_year_or_text(value))


def _year_or_text(value: object) -> str:
    return str(value.year if isinstance(value, datetime.date) else value)


def _pattern(value: str) -> str:
    check_pattern(value)
    return " ".join(value.split())


Patterns = Annotated[
    list[Annotated[str, AfterValidator(_pattern)]],
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
]


class ContextTable(TomlTable):
    status: str = ""
    gender: str = ""
    age: str = ""
    space: str = ""


class ItemTable(TomlTable):
    kind: Annotated[str, AfterValidator(_kind)]
    source: Annotated[str, AfterValidator(_source)]
    confidence: Annotated[float, PlainValidator(_confidence)]
    place: Annotated[Location | None, PlainValidator(_place)] = None
    date: Annotated[Period | None, PlainValidator(_date)] = None
    supports: Patterns = Field(default_factory=list)
    excludes: Patterns = Field(default_factory=list)
    note: str = ""
    context: ContextTable = ContextTable()

    def item(self) -> EvidenceItem:
        claims = [EvidenceClaim(text, True) for text in self.supports]
        claims += [EvidenceClaim(text, False) for text in self.excludes]
        context = tuple((key, text) for key, text in self.context if text)
        said = tuple(dict.fromkeys(claims))
        return EvidenceItem(
            self.kind, self.source, self.confidence, self.place, self.date, said, self.note, context
        )


class EvidenceFile(TomlTable):
    note: str = ""
    evidence: Annotated[list[ItemTable], Field(min_length=1)]


def evidence_beside(game: Path) -> Path | None:
    """`ur.evidence.toml`, for `ur.lud`."""
    # Notepad adds .txt, and evidence must not be passed over for that.
    paths = (game.with_name(game.stem + SUFFIX + extra) for extra in ("", ".txt"))
    return next(filter(Path.exists, paths), None)


def read_evidence(path: Path) -> HistoricalEvidence:
    """Raises a RunError with a line for each fault."""
    try:
        contents = EvidenceFile.model_validate(read_toml(path))
    except ValidationError as error:
        raise RunError("\n".join(f"{path}: {_explained(fault)}" for fault in error.errors())) from None
    items = tuple(entry.item() for entry in contents.evidence)
    if clashes := _clashes(items):
        raise RunError("\n".join(f"{path}: {clash}" for clash in clashes))
    return HistoricalEvidence(items, contents.note)


def _clashes(items: tuple[EvidenceItem, ...]) -> list[str]:
    claims = [(number, item, claim) for number, item in enumerate(items, 1) for claim in item.claims]
    return [
        f"item {number} both supports and excludes {claim.text}. Keep one of the two."
        if number == other
        else f"item {number} supports {claim.text} and item {other} excludes it, and both are certain. "
        "Lower the confidence of one."
        for number, item, claim in claims
        for other, rival, denial in claims
        if claim.wanted and denial == EvidenceClaim(claim.text, False)
        if number == other or item.confidence == rival.confidence == CERTAIN
    ]


def _explained(fault: ErrorDetails) -> str:
    match fault["loc"]:
        case ("evidence", int() as index, *inside) if inside:
            return f"item {index + 1}: {_in_item(fault | {'loc': tuple(inside)})}"
        case ("evidence", *_):
            return "each item of evidence must begin with the line [[evidence]], in double brackets."
        case (key,) if key in ItemTable.model_fields and key != "note":
            return f"{key} belongs to an item: write it below a line [[evidence]]."
    return explain(fault, EvidenceFile)


def _in_item(fault: ErrorDetails) -> str:
    key, value = fault["loc"][0], fault["input"]
    if fault["type"] == "missing":
        return f"{key} is missing. Every item needs a kind, a source and a confidence."
    if fault["type"] == "value_error":
        quoted = f' "{value}"' if isinstance(value, str) else f" {value}"
        shown = "" if key in ("supports", "excludes") else quoted
        return f"{key}{shown}: {fault['ctx']['error']}.".replace("?.", "?")
    # The config's words for a key in the wrong table, as they apply to a table inside an item.
    return (
        explain(fault, ItemTable)
        .replace("[context]", "[evidence.context]")
        .replace("above the first [table]", "above [evidence.context]")
    )
