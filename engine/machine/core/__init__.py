"""The code generator, and what every other part writes with.

`codegen` is what rules are given: a `builder` that knows the state, and the `steps` that moves are made of.
`site_view` reads what is on a site, and `stacks` what is under it. `slot_changes` tells fields of each change.
`lists` hold numbers as the game runs, and `chance` draws random ones. `reads` notes which fields the code involves.
"""

from engine.machine.core.builder import CodeStage
from engine.machine.core.chance import chance_below
from engine.machine.core.codegen import CodeGen, action, assign, subroutine
from engine.machine.core.site_view import SiteView, count_in, owner_of
from engine.machine.core.slot_changes import SlotContents, watching
from engine.machine.core.steps import JOURNAL_END, WORD
