"""Names for new games."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable

ONSETS: list[str] = re.findall(r"\w+", "b br c d dr f g h j k l m n p qu r s sh t th tr v y z")
MIDDLES: list[str] = re.findall(r"\w+", "b d k l l m n n r r s t v z th nd mb lv rv sk ld")
VOWELS = "aaaeeiioou"
ENDINGS: list[str] = re.findall(r"\w+", "a o i an en on ar el is us ix ath ia um eth or")
UNFIT = re.compile(r"quu|yi|anal|anus|cum|dik|dild|fuk|homo|kike|nazi|pedo|penis|semen|shit|tit")


class Names:
    """Invents pronounceable names that differ even as file names, where case may not count."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def reserve(self, name: str) -> None:
        self._taken.add(name.casefold())

    def invent(self, seed: int) -> str:
        chance = random.Random(seed)
        while True:
            name = chance.choice(ONSETS)
            for _ in range(chance.choice((1, 2, 2))):
                name += chance.choice(VOWELS) + chance.choice(MIDDLES)
            name += chance.choice(ENDINGS)
            if 5 <= len(name) <= 9 and name not in self._taken and not UNFIT.search(name):
                self._taken.add(name)
                return name.capitalize()
