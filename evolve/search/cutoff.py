"""Which offspring get more than a first look. A whole playtest costs about ten of those."""

from __future__ import annotations

from collections import deque

from evolve.candidates import Candidate
from evolve.judge.verdict import Rejection

RECENT = 400
"""The offspring that a new one is ranked against."""
_FEWEST_PLACES = 4
"""With fewer, the cutoff would be a matter of luck."""
_REPEATS = (Rejection.VARIANT, Rejection.SAME_PLAY)


class ShortlistCutoff:
    """For `search.shortlist`: sets the cutoff that a given share of the recent offspring reached."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._promises: deque[float] = deque(maxlen=RECENT)

    def note(self, candidate: Candidate) -> None:
        """Of an earlier judge's offspring only the best are judged again, and they are no fair sample."""
        if candidate.evaluated and not candidate.is_seed and not candidate.review:
            is_new = candidate.verdict.reason not in _REPEATS
            self._promises.append(candidate.evaluation.promise if is_new else 0.0)

    @property
    def promise(self) -> float:
        places = round(self._share * len(self._promises))
        if not _FEWEST_PLACES <= places < len(self._promises):
            return 0.0
        return sorted(self._promises)[-places]
