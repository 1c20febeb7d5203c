"""Random numbers inside a module: a 64-bit linear congruential generator, of which only the top half is used."""

from engine.wasm import Builder, Int, Long, Value, as_value, load_long

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


def random_below(code: Builder, generator: int, bound: Int) -> Value:
    """Advances the generator at an address. The bound must be positive."""
    bound = as_value(bound)
    following = code.let_wide(load_long(generator) * _MULTIPLIER + _INCREMENT)
    code.store_wide(generator, 0, following)
    return code.let(((following >> 32) * bound >> 32).low_half()).assume(0, bound.high - 1)


def scramble(code: Builder, number: Long) -> Long:
    """SplitMix64's finish, which makes neighbouring seeds unrelated."""
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        number = code.let_wide(number)
        number = (number ^ (number >> shift)) * multiplier
    return code.let_wide(number)
