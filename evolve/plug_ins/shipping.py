"""Plug-ins must reach a run's workers."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from functools import partial

from evolve.errors import RunError
from evolve.judge.metric import Metric
from evolve.plug_ins.descriptor import Descriptor
from evolve.plug_ins.kinds import PlugIn, kind_of
from evolve.variation import Operator
from evolve.workers.cluster import Cluster
from evolve.workers.local import Workers
from evolve.workers.pickling import Portable
from evolve.workers.pool import awaited


def for_workers(plug_ins: Sequence[PlugIn], scheduler: str | None = None) -> list[PlugIn]:
    """The plug-ins, in a form that tasks can hold. Raises `RunError` unless a worker has loaded each of them."""
    portable = list(map(_portable, plug_ins))
    if sent := [each for each in portable if isinstance(each, _PortablePlugIn)]:
        with Cluster(scheduler) if scheduler else Workers(1) as workers:
            for each in sent:
                if fault := awaited(workers.submit(partial(_try_loading, each.pickled), str)):
                    raise RunError(
                        f"a worker cannot load the {kind_of(each).word} {each.name}: {fault}. "
                        "Install the modules that it uses wherever workers run."
                    )
    return portable


class _PortablePlugIn(Portable):
    def __init__(self, plug_in: PlugIn) -> None:
        vars(self).update(vars(plug_in))
        try:
            super().__init__(plug_in)
        except Exception as error:
            raise RunError(
                f"the {kind_of(plug_in).word} {plug_in.name} cannot be sent to a worker: {error}. "
                "Make or open that inside its function."
            ) from error


class _PortableMetric(_PortablePlugIn, Metric):
    pass


class _PortableOperator(_PortablePlugIn, Operator):
    pass


class _PortableDescriptor(_PortablePlugIn, Descriptor):
    pass


def _portable(plug_in: PlugIn) -> PlugIn:
    match plug_in:
        case Metric():
            return _PortableMetric(plug_in)
        case Operator():
            return _PortableOperator(plug_in)
        case Descriptor():
            return _PortableDescriptor(plug_in)
    return plug_in  # An algorithm stays in the main process.


def _try_loading(pickled: bytes) -> None:
    pickle.loads(pickled)
