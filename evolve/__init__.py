"""Breeds, judges and stores games. Its names are imported on first use, to keep the command quick to start."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evolve.api import evolve, measure
    from evolve.errors import RunError
    from evolve.judge.estimates import Estimate
    from evolve.judge.evidence import Evidence
    from evolve.judge.metric import Metric
    from evolve.judge.verdict import Flaw, Verdict
    from evolve.output.records import records
    from evolve.plug_ins.algorithm import Algorithm, Specimen
    from evolve.plug_ins.descriptor import Descriptor
    from evolve.reconstruction.api import reconstruct
    from evolve.run.breeder import Breeder
    from evolve.variation.own_operators import Operator

__all__ = [
    "Algorithm",
    "Breeder",
    "Descriptor",
    "Estimate",
    "Evidence",
    "Flaw",
    "Metric",
    "Operator",
    "RunError",
    "Specimen",
    "Verdict",
    "evolve",
    "measure",
    "reconstruct",
    "records",
]

_HOMES = {
    "Algorithm": "plug_ins.algorithm",
    "Breeder": "run.breeder",
    "Descriptor": "plug_ins.descriptor",
    "Estimate": "judge.estimates",
    "Evidence": "judge.evidence",
    "Flaw": "judge.verdict",
    "Metric": "judge.metric",
    "Operator": "variation.own_operators",
    "RunError": "errors",
    "Specimen": "plug_ins.algorithm",
    "Verdict": "judge.verdict",
    "reconstruct": "reconstruction.api",
    "records": "output.records",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'evolve' has no attribute {name!r}")
    return getattr(import_module(f"evolve.{_HOMES.get(name, 'api')}"), name)
