import pytest

from evolve.workers import stalls
from evolve.workers.stalls import Stall, Vitals


def charged(look, on_linux=True):
    """The stall after a thousand ticks of a second."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stalls, "_TELLS_SLEEP_FROM_QUEUEING", on_linux)
        stall = Stall(1.0)
        for tick in range(1001):
            stall.note(Vitals(*look(tick)))
    return stall.seconds


@pytest.mark.parametrize(
    ("look", "seconds"),
    [
        pytest.param(lambda t: ("running", t, 0, 0), 1000, id="a loop"),
        pytest.param(lambda t: ("running", t, 0, t + 1), 1000, id="a loop over moves"),
        pytest.param(lambda t: ("sleeping", 0, 0, 0), 1000, id="a deadlock"),
        pytest.param(lambda t: ("stopped", 0, 0, 5), 1000, id="stopped in the engine"),
        pytest.param(lambda t: ("running", t / 100, 0, 0), 10, id="a hundredth of a core"),
        pytest.param(lambda t: ("running", 0, 0, 0), 0, id="no core at all"),
        pytest.param(lambda t: ("disk-sleep", 0, 0, 0), 0, id="a slow disk"),
        pytest.param(lambda t: ("running", t, t // 10, 0), 0, id="many batches of games"),
        pytest.param(lambda t: ("running", t, 0, 5), 0, id="one long game"),
        pytest.param(lambda t: ("stopped", t / 10, 0, 5), 0, id="throttled by stopping"),
        pytest.param(lambda t: ("stopped" if t == 9 else "running", 0, 0, 0), 1, id="Ctrl-Z for any time"),
    ],
)
def test_a_worker_is_charged_only_for_chances_that_it_had(look, seconds):
    assert charged(look) == pytest.approx(seconds)


def test_where_every_process_is_said_to_run_one_that_uses_no_time_is_idle():
    assert charged(lambda t: ("running", 0, 0, 0), on_linux=False) == 1000
    assert charged(lambda t: ("running", t / 100, 0, 0), on_linux=False) == pytest.approx(10)
