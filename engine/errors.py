"""The base of every error that the packages raise, and what can go wrong as a game is compiled or played."""


class LudogenError(Exception):
    """The base of every error class in `engine`, `ludemes`, `evolve` and `ludogen`.

    Examples:
        >>> import engine, ludemes
        >>> issubclass(ludemes.LudemeError, engine.LudogenError)
        True
    """


class InvalidValue(LudogenError, ValueError):
    """An argument is of the right kind, but its value cannot be used."""


class InvalidType(LudogenError, TypeError):
    """An argument is of the wrong kind. The message names the right one."""


class MissingExtra(LudogenError, ImportError):
    """A library that comes with one of the extras is not installed."""


class TooLarge(LudogenError):
    """A game needs more room than the machine has."""


class PlayError(LudogenError):
    """A game could not be played on. Other states and later calls are unaffected.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> try:
        ...     results = game.playouts(10, fuel=100)
        ... except engine.PlayError:
        ...     results = game.playouts(10)
        >>> len(results)
        10
    """


class OutOfFuel(PlayError):
    """The rules took more instructions than they were allowed.

    Examples:
        >>> import ludemes
        >>> ludemes.load("seeds/yavalath.lud").playouts(10, fuel=100)
        Traceback (most recent call last):
        engine.errors.OutOfFuel: the rules used up their fuel: they are too slow, or never stop
    """


class RuleFault(PlayError):
    """A rule did something that has no meaning, such as dividing by zero, or passed a limit.

    Examples:
        >>> import engine
        >>> issubclass(engine.RuleFault, engine.PlayError)
        True
    """


class IllegalMove(InvalidValue):
    """A move was played in a position that it does not belong to. It is a `ValueError` too.

    Examples:
        >>> import ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> move = game.start().moves()[0]
        >>> game.start().play(move).play(move)  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        engine.errors.IllegalMove: Move(...) is not legal here: choose one of this state's moves()
    """
