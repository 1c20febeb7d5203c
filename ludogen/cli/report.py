"""`ludogen report`."""

from __future__ import annotations

import sqlite3
from argparse import Namespace

from evolve.errors import RunError
from evolve.workers.local import core_count
from ludogen.report import write_report
from ludogen.terminal.progress import plain_console, tracking
from ludogen.terminal.streams import complain


def main(arguments: Namespace) -> int:
    try:
        with tracking(plain_console(stderr=True)) as track:
            report = write_report(arguments.folder, core_count(), track)
    except RunError as error:
        complain(error)
        return 2
    except sqlite3.DatabaseError as error:
        complain(f"cannot read the run in {arguments.folder}: {error}.")
        return 2
    except OSError as error:
        complain(f"cannot write the report in {arguments.folder}: {error.strerror}.")
        return 1
    print(f"Wrote {report} ({report.stat().st_size / 1e6:.1f} MB). Open it in a browser.")
    return 0
