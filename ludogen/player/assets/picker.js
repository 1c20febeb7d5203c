// Turns a person's clicks into one of the legal moves: a site, or two, and then a choice if several moves share them.

const MOST_EFFECTS_NAMED = 4, MOST_MOVES_TRIED = 100;
const OTHER = "Other move…";

class Picker {
  #position = null;
  #moves = [];
  #chosen = null;
  #asking = 0;
  #preamble = [];
  #instruction = "";

  constructor(table, onMove, onFault) {
    Object.assign(this, { table, onMove, onFault });
    table.layout.addEventListener("keydown", ({ key }) => key === "Escape" && this.#position && this.#select(null));
  }

  // `before` is the position in which the last move was made.
  async open(position, before) {
    const { game, moves } = position, asking = ++this.#asking;
    const isUnclear = (move) => game.pictureParts.kinds.length > 1 || (move.source === null && move.target === null);
    const stride = Math.ceil(moves.length / MOST_MOVES_TRIED);
    const tried = moves.filter((move) => !move.pass && !move.swap && (isUnclear(move) || move.choice % stride === 0));
    // A move whose rule fails or hangs is offered all the same, and the fault shows if it is made.
    const found = await this.#outcomes(position, tried, "glimpses").catch((error) => (error instanceof Stopped ? Promise.reject(error) : []));
    if (asking !== this.#asking) return;
    const outcomes = new Map(tried.map((move, at) => [move, found[at]]));
    const choices = tried.filter((move) => outcomes.get(move)).map((move) => deedsOf(position, move, outcomes.get(move)));
    this.#preamble = [rollInWords(position).trim(), ...obligation(position, before, choices)].filter(Boolean);
    this.#instruction = instruction(position, choices);
    this.table.cite(ruleInForce(position));
    this.#position = position;
    this.#moves = moves.map((move) => {
      const outcome = outcomes.get(move), slots = position.slotsOf(move, outcome);
      const moveName = move.pass ? "pass" : move.swap ? "swap sides" : outcome && listed(position.moveNames(outcome));
      return { ...move, slots, label: slots.length ? null : capital(moveName || OTHER) };
    });
    this.#select(null);
    const [{ slots }] = this.#moves;
    // Such as a promotion, where the only question is which.
    if (moves.length > 1 && slots.length === 1 && this.#moves.every((move) => move.slots.join() === slots.join()))
      await this.#settle(this.#moves, false);
  }

  close() {
    this.#position = null;
    this.#asking++;
    this.table.board.sites.offer(new Map());
    this.table.offer([]);
  }

  async #outcomes(position, moves, call = "outcomes") {
    const found = await this.table.machine.call(call, position.bytes, moves.map((move) => move.choice));
    return found.map((bytes) => bytes && Object.assign(new Position(position.game, { position: bytes }), { isPreview: true }));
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
    this.#say(this.#hint([...roles.values()]));
  }

  #say(words) {
    this.table.hint([...this.#preamble, words].join(" "));
  }

  #hint(roles) {
    if (!roles.length) return this.#moves.every((move) => move.pass) ? "There is no move but to pass." : "";
    const swap = this.#moves.some((move) => move.swap) ? " Or swap sides, and take over the other player's position." : "";
    const isAiming = this.#chosen !== null && !(this.#instruction && this.#position.isHeld(this.#chosen));
    if (isAiming) return `From ${siteName(this.#position.game, this.#chosen)}, choose where to go.${swap}`;
    return (this.#instruction || (roles.includes("source") ? "Choose a ringed piece to move." : "Choose a marked site.")) + swap;
  }

  // Without `mayMove`, moves that all come to the same are left for the person to make.
  async #settle(moves, mayMove = true) {
    if (moves.length === 1 && moves[0].label !== OTHER) return this.onMove(moves[0].choice);
    const position = this.#position, asking = ++this.#asking;
    try {
      const outcomes = await this.#outcomes(position, moves);
      if (asking !== this.#asking) return;
      const distinct = new Map(outcomes.map((outcome, at) => [outcome.signature, { outcome, move: moves[at] }]));
      const options = [...distinct.values()];
      // A button that does not say what its move does is never taken at its word.
      if (options.length > 1 || moves[0].label === OTHER) this.#ask(position, options);
      else if (mayMove) this.onMove(options[0].move.choice);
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
    this.#say(this.#moves.length === options.length && this.#instruction ? this.#instruction : "Which of these?");
    if (this.table.board.sites.usesKeys) buttons[0].focus();
  }
}
