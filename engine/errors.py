"""What can go wrong when a game is compiled or played."""


class TooLarge(Exception):
    """A game needs more room than the machine has."""


class PlayError(Exception):
    """A game could not be played on. Other states and later calls are unaffected."""


class OutOfFuel(PlayError):
    """The rules took more instructions than they were allowed."""


class RuleFault(PlayError):
    """A rule did something that has no meaning, such as dividing by zero, or passed a limit."""


class IllegalMove(ValueError):
    """A move was played in a position that it does not belong to."""
