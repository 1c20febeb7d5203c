"""Places by name or by coordinates, and how far apart they are."""

from __future__ import annotations

import math
import re
import tomllib
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

from ludemes.errors import did_you_mean

_EARTH_RADIUS = 6371
_DEGREES = r"\s*([-+]?\d+(?:\.\d+)?)\s*°?\s*"
_COORDINATES = re.compile(rf"{_DEGREES}([NS])?\s*[,; ]{_DEGREES}([EW])?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Location:
    name: str
    latitude: float
    longitude: float
    radius: float = 0
    """In kilometres: how vague it is."""

    def kilometres_from(self, other: Location) -> float:
        """The root mean square distance from a point in the one to a point in the other."""
        return math.sqrt(_between_centres(self, other) ** 2 + (self.radius**2 + other.radius**2) / 2)


def at(latitude: float, longitude: float) -> Location:
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise ValueError("the latitude, from -90 to 90, comes before the longitude, from -180 to 180")
    north, east = "NS"[latitude < 0], "EW"[longitude < 0]
    return Location(f"{abs(latitude):g}°{north} {abs(longitude):g}°{east}", latitude, longitude)


def locate(text: str) -> Location:
    """A name, an address such as "Enkomi, Cyprus", or coordinates. Else a ValueError that says why."""
    if found := _COORDINATES.fullmatch(text.replace("\u2212", "-")):
        return at(_signed(found[1], found[2]), _signed(found[3], found[4]))
    gazetteer, parts = _gazetteer(), re.split(r"[,()]", text)
    if whole := gazetteer.get(_key(text)):
        return whole
    known = [gazetteer[_key(part)] for part in parts if _key(part) in gazetteer]
    if not known:
        guess = did_you_mean(parts[0].strip(), {place.name for place in gazetteer.values()})
        remedy = 'add its country, as in "Enkomi, Cyprus", or give [latitude, longitude]'
        raise ValueError(f"the gazetteer lacks it: {f'{guess} If not, ' if guess else ''}{remedy}")
    # Memphis in the United States is not the Memphis of the gazetteer.
    widest = known[-1]
    inside = [place for place in known if _between_centres(place, widest) <= 2 * widest.radius]
    return replace(inside[0], name=" ".join(text.split()))


def _signed(degrees: str, side: str | None) -> float:
    """A minus sign and an S or W say the same thing, and do not cancel."""
    return -abs(float(degrees)) if (side or "").upper() in ("S", "W") else float(degrees)


def _between_centres(a: Location, b: Location) -> float:
    north_a, north_b, turn = map(math.radians, (a.latitude, b.latitude, b.longitude - a.longitude))
    cosine = math.sin(north_a) * math.sin(north_b) + math.cos(north_a) * math.cos(north_b) * math.cos(turn)
    return _EARTH_RADIUS * math.acos(max(-1, min(1, cosine)))


def _key(name: str) -> str:
    """Without case, accents, punctuation or the article."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    return " ".join(word for word in re.findall(r"[^\W_]+", letters) if word != "the")


@cache
def _gazetteer() -> dict[str, Location]:
    tables = tomllib.loads(resources.files("evolve.history").joinpath("gazetteer.toml").read_text("utf-8"))
    return {
        _key(name): Location(name, *figures)
        for table in tables.values()
        for names, figures in table.items()
        for name in names.split(" | ")
    }
