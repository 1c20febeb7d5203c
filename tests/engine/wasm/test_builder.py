import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.wasm import I16, Builder, Long, PackedRows, Rows, as_value, choose, maximum, minimum
from engine.wasm.runtime import Sandbox, Trapped


def run(body, *arguments, fuel=10**7):
    code = Builder(data_start=1024)
    code.module.exports["main"] = code.function(
        "main", lambda *given: body(code, *given), len(arguments), True
    )
    sandbox = Sandbox(code.assemble())
    try:
        return sandbox.call("main", *arguments, fuel=fuel)
    finally:
        sandbox.close()


def wrap(number):
    return (int(number) + 2**31) % 2**32 - 2**31


def divide(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


PLAIN = "add sub mul and_ or_ xor eq ne lt le gt ge"
OPERATIONS = [(getattr(operator, name),) * 2 for name in PLAIN.split()] + [
    (minimum, min),
    (maximum, max),
    (lambda a, b: choose(a, b, 7), lambda a, b: b if a else 7),
    (lambda a, b: ~a | ~b, lambda a, b: not a or not b),
    (lambda a, b: a << (b & 31), lambda a, b: a << (b & 31)),
    (lambda a, b: a >> (b & 31), lambda a, b: a >> (b & 31)),
    (lambda a, b: a.indexes(b & 15), lambda a, b: 0 <= a < (b & 15)),
    (lambda a, b: a // ((b & 7) + 1), lambda a, b: divide(a, (b & 7) + 1)),
    (lambda a, b: a % ((b & 7) + 1), lambda a, b: a - divide(a, (b & 7) + 1) * ((b & 7) + 1)),
]
numbers = st.integers(-3, 9) | st.integers(-(2**31), 2**31 - 1)
slack = st.sampled_from([0, 1, 5, 2**32])


@pytest.mark.slow
@settings(max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(OPERATIONS), min_size=2, max_size=2),
    st.lists(st.tuples(numbers, slack, slack), min_size=3, max_size=3),
)
def test_folding_by_ranges_never_changes_a_result(operations, operands):
    (staged, exact), (staged_again, exact_again) = operations
    a, b, c = (number for number, _, _ in operands)
    expected = wrap(exact_again(wrap(exact(a, b)), c))

    def body(code, *parameters):
        x, y, z = (
            p.assume(n - below, n + above) for p, (n, below, above) in zip(parameters, operands, strict=True)
        )
        result = staged_again(staged(x, y), z)
        assert result.low <= expected <= result.high
        return result

    assert run(body, a, b, c) == expected


def test_a_value_cannot_be_mistaken_for_a_python_truth():
    with pytest.raises(TypeError, match="not known until"):
        bool(as_value(1))


@pytest.mark.parametrize(
    ("start", "stop", "total"), [(0, 5, 10), (3, 4, 3), (4, 4, 0), (9, 2, 0), (-2, 1, -3)]
)
def test_range(start, stop, total):
    def body(code, first, end):
        found = code.variable()
        with code.range(end, first) as index:
            found.add(index)
        return found

    assert run(body, start, stop) == total
    assert run(lambda code: body(code, start, stop)) == total


@pytest.mark.parametrize("keys", [(1,), (0, 2), (0, 1, 4, 6)])
@pytest.mark.parametrize("selector", [-1, 0, 1, 3, 6, 7])
def test_switch(keys, selector):
    def body(code, given):
        found = code.variable(-5)
        code.switch(given, {key: lambda key=key: found.set(key * 10) for key in keys})
        return found

    assert run(body, selector) == (selector * 10 if selector in keys else -5)


def test_leaving_early_runs_cleanups_innermost_first():
    def body(code, leave):
        trail = code.variable()
        with code.block() as done, code.finally_(lambda: trail.set(trail * 10 + 2)):
            with code.finally_(lambda: trail.set(trail * 10 + 1)):
                done.go_if(leave)
                trail.set(9)
        return trail

    assert (run(body, 1), run(body, 0)) == (12, 912)


@pytest.mark.parametrize(("first", "expected"), [(0, 0), (1, 11)])
def test_all_of_skips_the_statements_of_later_conditions(first, expected):
    def body(code, given):
        ran = code.variable()
        held = code.all_of([lambda: given == 1, lambda: ran.set(10) or 1])
        return held + ran

    assert run(body, first) == expected


def test_ragged_rows():
    def body(code, index):
        digits = code.variable()
        with Rows(code, PackedRows([[1, 2], [], [7, 300, -4]]))[index].each_backwards() as item:
            digits.set(digits * 1000 + item)
        return digits

    assert [run(body, index) for index in range(3)] == [2001, 0, -3_699_993]


def test_an_endless_loop_runs_out_of_fuel():
    def body(code):
        with code.loop():
            pass
        return 0

    with pytest.raises(Trapped) as caught:
        run(body, fuel=1000)
    assert caught.value.out_of_fuel


@pytest.mark.parametrize("stop", [0, 1, 5])
def test_total_adds_up_what_a_loop_gives(stop):
    def body(code, given):
        return code.total(code.range(given), lambda number: number * number)

    assert run(body, stop) == sum(number * number for number in range(stop))


@pytest.mark.parametrize(("number", "overflows"), [(-32769, 1), (-32768, 0), (32767, 0), (32768, 1)])
def test_an_element_tells_what_it_cannot_hold(number, overflows):
    assert run(lambda _, given: I16.overflows(given), number) == overflows


def test_bits_are_set_and_cleared_across_words():
    def body(code, kept, dropped):
        words = code.at(64)
        words.set_bit(kept)
        words.set_bit(dropped)
        words.clear_bit(dropped)
        return Long.load(words.address).lowest_bit()

    assert (run(body, 63, 31), run(body, 40, 33), run(body, 5, 5)) == (63, 40, 64)
