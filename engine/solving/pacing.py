"""Keeps the calls of a long search short, so that Ctrl-C is heard and progress can be shown."""

from __future__ import annotations

from engine.runner import AgentSession

_FUEL_A_CALL = 20_000_000
_MOST_STEPS = 20_000


class Pace:
    """Gives a function as many steps as should take a few milliseconds, going by its last call."""

    def __init__(self, session: AgentSession) -> None:
        self._session, self._steps = session, 16
        self.fuel = 0

    def call(self, *arguments: int) -> int:
        """The number of steps is the function's last argument."""
        before = self._session.fuel_used
        answer = self._session.call(*arguments, self._steps)
        spent = self._session.fuel_used - before
        self.fuel += spent
        self._steps = max(1, min(self._steps * _FUEL_A_CALL // max(spent, 1), 4 * self._steps, _MOST_STEPS))
        return answer
