"""The base of every error that the packages raise, and what can go wrong as a game is compiled or played."""


class LudogenError(Exception):
    """The base of every error class in `engine`, `ludemes`, `evolve` and `ludogen`."""


class InvalidValue(LudogenError, ValueError):
    """An argument is of the right kind, but its value cannot be used."""


class InvalidType(LudogenError, TypeError):
    """An argument is of the wrong kind. The message names the right one."""


class TooLarge(LudogenError):
    """A game needs more room than the machine has."""


class PlayError(LudogenError):
    """A game could not be played on. Other states and later calls are unaffected."""


class OutOfFuel(PlayError):
    """The rules took more instructions than they were allowed."""


class RuleFault(PlayError):
    """A rule did something that has no meaning, such as dividing by zero, or passed a limit."""


class IllegalMove(InvalidValue):
    """A move was played in a position that it does not belong to."""
