"""The code generator, and what every other part writes with.

`codegen` is the builder that rules are given, and `stage` the order in which it writes functions. `steps` has actions
and consequences. `site_view` reads what is on a site, and `stacks` what is under it. `slot_changes` tells fields of
each change. `lists` of numbers grow in `buffers`. `random` is the generator, and `chance` the one in the state.
"""

from engine.machine.core.chance import chance_below
from engine.machine.core.codegen import CodeGen
from engine.machine.core.site_view import SiteView, count_in, owner_of
from engine.machine.core.stage import Stage
from engine.machine.core.steps import JOURNAL_END, WORD, action, assign
