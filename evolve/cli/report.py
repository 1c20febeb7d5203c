"""`ludogen report`."""

from __future__ import annotations

import sqlite3
import sys
from argparse import Namespace

from evolve.errors import RunError
from evolve.report.page import write_report
from evolve.run.workers import core_count


def main(arguments: Namespace) -> int:
    try:
        report = write_report(arguments.folder, core_count())
    except RunError as error:
        print(error, file=sys.stderr)
        return 2
    except sqlite3.DatabaseError as error:
        print(f"cannot read the run in {arguments.folder}: {error}.", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"cannot write the report in {arguments.folder}: {error.strerror}.", file=sys.stderr)
        return 1
    print(f"Wrote {report} ({report.stat().st_size / 1e6:.1f} MB). Open it in a browser.")
    return 0
