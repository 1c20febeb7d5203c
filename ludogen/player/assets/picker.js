// Turns a person's clicks into one of the legal moves: a site, or two, and then a choice if several moves share them.

const MOST_EFFECTS_NAMED = 4;
const OTHER = "Other move…";

class Picker {
  #position = null;
  #moves = [];
  #chosen = null;
  #asking = 0;

  constructor(table, onMove, onFault) {
    Object.assign(this, { table, onMove, onFault });
    table.layout.addEventListener("keydown", ({ key }) => key === "Escape" && this.#position && this.#select(null));
  }

  async open(position) {
    const { game } = position, { moves } = position;
    const asking = ++this.#asking, isUnplaced = (move) => move.source === null && move.target === null;
    const isMixed = game.pictureParts.kinds.length > 1;
    const unclear = moves.filter((move) => !move.pass && !move.swap && (isMixed || isUnplaced(move)));
    const found = unclear.length ? await this.#outcomes(position, unclear) : [];
    if (asking !== this.#asking) return;
    const outcomes = new Map(unclear.map((move, at) => [move, found[at]]));
    this.#position = position;
    this.#moves = moves.map((move) => {
      const outcome = outcomes.get(move), slots = position.slotsOf(move, outcome);
      const moveName = move.pass ? "pass" : move.swap ? "swap sides" : outcome && listed(position.moveNames(outcome));
      return { ...move, slots, label: slots.length ? null : capital(moveName || OTHER) };
    });
    this.#select(null);
  }

  close() {
    this.#position = null;
    this.#asking++;
    this.table.board.sites.offer(new Map());
    this.table.offer([]);
  }

  async #outcomes(position, moves) {
    const found = await this.table.machine.call("outcomes", position.bytes, moves.map((move) => move.choice));
    return found.map((bytes) => Object.assign(new Position(position.game, { position: bytes }), { isPreview: true }));
  }

  pick(slot) {
    if (!this.#position) return;
    const matching = (...slots) => this.#moves.filter((move) => move.slots.join() === slots.join());
    const starting = this.#moves.filter((move) => move.slots[0] === slot);
    const completed = this.#chosen === null ? [] : matching(...new Set([this.#chosen, slot]));
    if (completed.length) this.#settle(completed);
    else if (starting.length && starting.every((move) => move.slots.length === 1)) this.#settle(starting);
    else this.#inspect(slot, starting.length > 0);
  }

  // A touch screen shows no tooltips, so a stack, or a piece that cannot move, is named in the status.
  #inspect(slot, canMove) {
    const wasChosen = slot === this.#chosen, { game, piles } = this.#position, pile = piles.get(slot);
    this.#select(canMove && !wasChosen ? slot : null);
    if (!pile || wasChosen || (canMove && pile.length === 1)) return;
    const advice = canMove ? "Choose where to go." : "You have no move from there.";
    this.table.hint(`${siteName(game, slot)}: ${pileName(game, pile)}. ${advice}`);
  }

  // A lone source, such as a hand, is chosen without a click.
  #select(slot) {
    this.#asking++;
    this.table.preview(null);
    const placed = this.#moves.filter((move) => move.slots.length), roles = new Map();
    const sources = new Set(placed.map((move) => move.slots[0]));
    const isForced = sources.size === 1 && placed.some((move) => move.slots.length === 2);
    this.#chosen = isForced ? placed[0].slots[0] : slot;
    for (const { slots } of placed) {
      const isSource = slots.length === 2 || roles.get(slots[0]) === "source";
      if (this.#chosen === null) roles.set(slots[0], isSource ? "source" : "target");
      if (slots[0] === this.#chosen && slots.length === 2) roles.set(slots[1], "target");
    }
    if (this.#chosen !== null) roles.set(this.#chosen, "chosen");
    this.table.board.sites.offer(roles, this.#position);
    const stays = placed.filter(({ slots }) => slots.length === 1 && slots[0] === this.#chosen);
    const labels = [...new Set(this.#moves.map((move) => move.label))].filter(Boolean);
    const groups = labels.map((label) => [label, this.#moves.filter((move) => move.label === label)]);
    if (stays.length) groups.push([`Play at ${siteName(this.#position.game, this.#chosen)} itself`, stays]);
    this.table.offer(groups.map(([label, moves]) => button(label, () => this.#settle(moves), { class: "lg-primary" })));
    this.table.hint(rollInWords(this.#position) + this.#hint([...roles.values()]));
  }

  #hint(roles) {
    if (!roles.length) return this.#moves.every((move) => move.pass) ? "There is no move but to pass." : "";
    if (this.#chosen !== null) return `From ${siteName(this.#position.game, this.#chosen)}, choose where to go.`;
    return roles.includes("source") ? "Choose a ringed piece." : "Choose a marked site.";
  }

  async #settle(moves) {
    if (moves.length === 1 && moves[0].label !== OTHER) return this.onMove(moves[0].choice);
    const position = this.#position, asking = ++this.#asking;
    try {
      const outcomes = await this.#outcomes(position, moves);
      if (asking !== this.#asking) return;
      const distinct = new Map(outcomes.map((outcome, at) => [outcome.signature, { outcome, move: moves[at] }]));
      const options = [...distinct.values()];
      // A button that does not say what its move does is never taken at its word.
      if (options.length === 1 && moves[0].label !== OTHER) this.onMove(options[0].move.choice);
      else this.#ask(position, options);
    } catch (error) {
      this.onFault(error);
    }
  }

  #ask(position, options) {
    const { pieces } = position.game.pictureParts;
    const differences = contrasts(position, options.map(({ outcome }) => outcome));
    const buttons = options.map(({ move, outcome }, at) => {
      const texts = differences[at].map((effect) => effect.text), more = texts.length - MOST_EFFECTS_NAMED;
      const words = texts.slice(0, MOST_EFFECTS_NAMED).join("; ") + (more > 0 ? `; and ${more} more` : "");
      const top = differences[at].map(({ slot }) => outcome.piles.get(slot)?.at(-1)).find(Boolean);
      const type = top && pieces[top.what];
      const look = () => this.table.preview(outcome), back = () => this.table.preview(null);
      const picture = type && !type.isSeed && icon(type.sides[top.state] ?? type.token);
      const label = [picture, capital(words) || `Choice ${at + 1}`];
      return button(label, () => this.onMove(move.choice), {
        class: "lg-option", mouseenter: look, focus: look, mouseleave: back, blur: back,
      });
    });
    this.table.offer([...buttons, button("Cancel", () => this.#select(null))], true);
    this.table.hint("Which of these?");
    if (this.table.board.sites.usesKeys) buttons[0].focus();
  }
}
