"""An arctangent that rounds as Java's does, on every platform.

Many steps lie exactly between two compass points, or exactly behind one another, so the last bit of an angle
settles their names and their order. `math.atan2` leaves that bit to the C library.

The method and its coefficients are those of fdlibm, which Java prescribes:
Copyright (C) 1993 by Sun Microsystems, Inc. All rights reserved. Permission to use, copy, modify, and
distribute this software is freely granted, provided that this notice is preserved.
"""

from __future__ import annotations

import math
from functools import lru_cache

_PI_REMAINDER = 1.2246467991473532e-16
"""What `math.pi` lacks of pi."""
_STEEPEST = 2.0**60
_EVEN_TERMS = (
    1.62858201153657823623e-02,
    4.97687799461593236017e-02,
    6.66107313738753120669e-02,
    9.09088713343650656196e-02,
    1.42857142725034663711e-01,
    3.33333333333329318027e-01,
)
_ODD_TERMS = (
    -3.65315727442169155270e-02,
    -5.83357013379057348645e-02,
    -7.69187620504482999495e-02,
    -1.11111104054623557880e-01,
    -1.99999999998764832476e-01,
)
_LANDMARKS = (
    (11 / 16, 0.5, 4.63647609000806093515e-01, 2.26987774529616870924e-17),
    (19 / 16, 1.0, 7.85398163397448278999e-01, 3.06161699786838301793e-17),
    (39 / 16, 1.5, 9.82793723247329054082e-01, 1.39033110312309984516e-17),
)
"""For slopes under a limit: a slope nearby, and its angle as a float and a remainder."""


def atan2(y: float, x: float) -> float:
    if x == 0 or y == 0:
        return math.atan2(y, x)
    radians = _atan(min(abs(y / x), _STEEPEST))
    return math.copysign(radians if x > 0 else math.pi - (radians - _PI_REMAINDER), y)


@lru_cache(maxsize=4096)
def _atan(slope: float) -> float:
    """Cached because a tiling repeats a few slopes all over."""
    if slope < 7 / 16:
        return slope - _excess(slope)
    for limit, near, radians, remainder in _LANDMARKS:
        if slope < limit:
            return _turned(radians, remainder, (slope - near) / (1 + near * slope))
    return _turned(math.pi / 2, _PI_REMAINDER / 2, -1 / slope)


def _turned(radians: float, remainder: float, slope: float) -> float:
    return radians - ((_excess(slope) - remainder) - slope)


def _excess(slope: float) -> float:
    """By how much a gentle slope exceeds its angle."""
    square = slope * slope
    fourth, even, odd = square * square, 0.0, 0.0
    for term in _EVEN_TERMS:
        even = term + fourth * even
    for term in _ODD_TERMS:
        odd = term + fourth * odd
    return slope * (square * even + fourth * odd)
