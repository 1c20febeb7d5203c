"""Plays in the page as a person does, by clicking."""

from pathlib import Path

import ludemes
from engine.inspection import setup_of
from ludemes.loading import bound_parts
from ludemes.syntax import parse
from ludogen.player.payloads import payload
from ludogen.player.strengths import opponent_for
from ludogen.sharing.page import page as page_of

SEEDS = Path(__file__).parents[1] / "seeds"
AT_REST = "[data-state=person], [data-state=over], [data-state=fault], [data-state=paused]"


class Sitting:
    """A game's page in a browser, and the same game in Python."""

    def __init__(self, page, folder, source, players=None, seed=1, others=None):
        tree = parse(source) if source.startswith("(") else ludemes.read(SEEDS / f"{source}.lud")
        self.page, self.seed, self.game = page, seed, ludemes.load(tree)
        players = players or ["person"] * self.game.players
        file = folder / "game.html"
        rules, self.opponent = bound_parts(tree, [])[0], opponent_for(self.game, 0)
        text = page_of(self.game, payload(self.game, rules, self.opponent, others), rules, players, seed)
        file.write_text(text, encoding="utf-8")
        page.goto(file.as_uri())
        self.wait()

    def wait(self):
        """Gives the player's state."""
        return self.page.evaluate(
            """async (rest) => {
                while (!document.querySelector(rest)) await new Promise((go) => setTimeout(go, 2));
                return document.querySelector(rest).dataset.state;
            }""",
            AT_REST,
        )

    def spot(self, slot):
        """Where a site is on the screen."""
        return self.page.evaluate(
            """(slot) => {
                const site = document.querySelector(`[data-slot="${slot}"] .lg-hit`);
                site.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = site.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            }""",
            self.game.board.site_at(slot) if isinstance(slot, str) else slot,
        )

    def click(self, *slots, wait=True):
        """Each is a label or a number."""
        for slot in slots:
            self.page.mouse.click(*self.spot(slot))
            if wait:
                self.wait()

    def press(self, name):
        self.page.get_by_role("button", name=name).click()
        return self.wait()

    def each(self, selector, attribute):
        script = "(all, name) => all.map((one) => Number(one.getAttribute(name)))"
        return self.page.eval_on_selector_all(selector, script, attribute)

    def offered(self, role=None):
        return set(self.each(f"[data-role={role}]" if role else "[data-role]", "data-slot"))

    def says(self, slot):
        """What a site holds, in the page's words."""
        slot = self.game.board.site_at(slot) if isinstance(slot, str) else slot
        return self.page.text_content(f'[data-slot="{slot}"] title')

    @property
    def status(self):
        return self.page.text_content(".lg-status")

    @property
    def state(self):
        """The position that Python reaches by the moves in the page's list."""
        state = self.game.start(self.seed)
        for choice in self.each(".lg-log li", "data-choice"):
            state = state.play(state.moves()[choice])
        return state

    def slots_held(self, state):
        slots = setup_of(state).slots
        return {
            slots[p.kind][p.site] if p.site < len(slots.get(p.kind, ())) else p.site for p in state.pieces()
        }
