"""A user's own metrics reach the workers, however they are written and wherever."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import evolve

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
FILES = {
    "sibling.py": "SCALE = 0\ndef scaled(evidence): return SCALE * evidence",
    "folder/inner.py": "def same(evidence): return evidence",
    "busy.py": "ENDLESS = (n for n in [1])\ndef same(evidence): return evidence",
}
SCRIPT = """
import dataclasses, enum, functools, operator, sys, threading
import numpy as np
import busy, evolve, folder.inner, sibling
from evolve.workers.cluster import Cluster
from evolve.plug_ins.shipping import for_workers
from evolve.workers.local import Workers
from sibling import scaled

sibling.SCALE, ONE, LOCK = 1, np.ones(1), threading.Lock()

def function(evidence):
    with LOCK:
        return evolve.Estimate.exact(helper(evidence))

def helper(number):
    return float(np.sum(ONE)) * number

@functools.cache
def cached(number):
    return number and 1 + cached(number - 1)

def closure(factor):
    return lambda evidence: factor * evidence

class Side(enum.Enum):
    FIRST = 1

@dataclasses.dataclass
class Scorer:
    side: Side

    @functools.cached_property
    def factor(self):
        return helper(self.side.value)

    def __call__(self, evidence):
        return self.factor * evidence

class Doubled(evolve.Metric):
    def estimate(self, evidence):
        return super().estimate(2 * evidence)

functions = [
    function, cached, closure(1), functools.partial(max, 0), Scorer(Side.FIRST), Scorer(Side.FIRST).__call__,
    scaled, lambda evidence: sibling.scaled(evidence), lambda evidence: folder.inner.same(evidence),
]
scheduler = sys.argv[1] if sys.argv[1:] else None
if not scheduler:
    functions.append(lambda evidence: busy.same(evidence))
metrics = [*(evolve.Metric("own", each) for each in functions), Doubled("own", lambda evidence: evidence / 2)]
metrics = for_workers(metrics, scheduler)
with Cluster(scheduler) if scheduler else Workers(1) as workers:
    tasks = [functools.partial(operator.methodcaller("estimate", 7), metric) for metric in metrics]
    print({workers.submit(task, sys.exit).result().value for task in tasks})
"""


def output_of(folder, *arguments):
    """The script has no guard, so a worker that imported it would print too."""
    (folder / "folder").mkdir()
    for name, text in {**FILES, "study.py": SCRIPT}.items():
        (folder / name).write_text(text)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "arguments",
    [["study.py"], ["-m", "study"], ["-c", "exec(open('study.py').read(), {'__name__': 'notebook'})"]],
    ids=["script", "module", "notebook"],
)
def test_every_kind_of_metric_reaches_a_worker(tmp_path, arguments):
    assert output_of(tmp_path, *arguments) == "{7.0}\n"


class Foreign:
    def __reduce__(self):
        return __import__, ("metrics_of_my_own",)


@pytest.mark.parametrize(
    ("held", "message"),
    [
        ((n for n in [1]), "the metric own cannot be sent to a worker: cannot pickle 'generator'"),
        (Foreign(), "a worker cannot load the metric own: .*No module named 'metrics_of_my_own'"),
    ],
)
def test_a_metric_that_cannot_reach_a_worker_leaves_no_folder(tmp_path, held, message):
    config = tmp_path / "run.toml"
    config.write_text(f"seed_games = ['{ROOT / 'seeds/hex.lud'}']")
    with pytest.raises(evolve.RunError, match=message):
        evolve.evolve(config, metrics=[evolve.Metric("own", partial(max, held))])
    assert list(tmp_path.iterdir()) == [config]
