"""report.html: a run, its games and a player for them, in one file that needs no network.

`document` puts it together from `overview`, which is read as the page opens, and from the packed `details` of each
game, which are unpacked when it is shown. The scripts in `assets` draw everything.
"""

from ludogen.report.document import write_report

__all__ = ["write_report"]
