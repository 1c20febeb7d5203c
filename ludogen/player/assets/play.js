// A game in progress between people and the AI.

const PERSON = "person";
const SHOW_MILLISECONDS = 450, SHOW_ROLL_MILLISECONDS = 900, HURRY_AFTER_MILLISECONDS = 1500;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Play {
  line = [];
  #task = 0;

  constructor(root, game, machine, options) {
    Object.assign(this, { game, machine, options });
    this.table = new Table(root, game, machine, (slot) => this.picker.pick(slot));
    const onMove = (choice) => this.#run(() => this.#make(choice));
    this.picker = new Picker(this.table, onMove, (error) => this.table.fail(error));
    // By starting seat, which a swap moves to another colour.
    this.seats = this.table.rows.map((_, at) => options.players?.[at] ?? (at ? game.ai.usual : PERSON));
    this.menus = this.table.rows.map((row, at) => row.seat.appendChild(this.#menu(at + 1)));
    this.undoButton = button("Undo", () => this.#undo());
    this.table.controls.append(button("New game", () => this.begin()), this.undoButton);
  }

  get position() {
    return this.line.at(-1);
  }

  #menu(player) {
    const { name, levels, strengths } = this.game.ai;
    const option = (level) => html("option", { value: level }, `AI: ${level}`);
    const chosen = html("optgroup", { label: name }, strengths.map(option));
    const others = Object.keys(levels).filter((level) => !strengths.includes(level)).map(option);
    const change = ({ target }) => {
      this.seats[(this.position?.seatOf(player) ?? player) - 1] = target.value;
      if (this.position) this.#run(() => this.#prompt());
    };
    const person = html("option", { value: PERSON }, "Person");
    return html("select", { "aria-label": `Who plays ${playerName(player)}`, change }, person, others, chosen);
  }

  #playerIn(position, player = position.mover) {
    return this.seats[position.seatOf(player) - 1];
  }

  // Whatever was going on stops. A task that has been replaced ends at its next `#still`.
  async #run(task) {
    const number = ++this.#task;
    this.machine.interrupt();
    this.picker.close();
    this.table.state = "loading";
    try {
      await task();
    } catch (error) {
      if (number === this.#task) this.table.fail(error);
    }
  }

  async #still(promise) {
    const number = this.#task, result = await promise;
    if (number !== this.#task) throw new Stopped();
    return result;
  }

  begin() {
    return this.#run(async () => {
      this.seed = BigInt(this.options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
      this.table.root.dataset.seed = this.seed;
      this.line = [new Position(this.game, await this.#still(this.machine.call("start", this.seed)))];
      this.#run(() => this.#prompt());
    });
  }

  stop() {
    this.#task++;
  }

  async #make(choice) {
    const before = this.position;
    this.undoButton.disabled = false;
    const next = await this.#still(this.machine.call("play", before.bytes, choice));
    before.move = before.moves[choice];
    this.line.push(new Position(this.game, next));
    this.#run(() => this.#prompt(true));
  }

  // Back to a person's last decision. After a fault, that is the position on the board.
  #undo() {
    const isTurn = (position) => this.#playerIn(position) === PERSON;
    const isDecision = (position) => isTurn(position) && position.moves.length > 1;
    const earlier = this.table.root.dataset.state === "fault" ? this.line : this.line.slice(0, -1);
    const found = [isDecision, isTurn].map((test) => earlier.findLastIndex(test)).find((ply) => ply >= 0);
    this.line.length = Math.min(this.line.length, (found ?? Math.max(this.line.length - 2, 0)) + 1);
    if (this.position) this.#run(() => (found === undefined ? this.#rest() : this.#prompt()));
  }

  #draw(slide) {
    const { position, line } = this;
    this.table.show(line, line.length - 1, slide);
    this.menus.forEach((menu, at) => (menu.value = this.#playerIn(position, at + 1)));
    this.undoButton.disabled = line.length < 2;
    this.options.onStep?.(line.length - 1, line.length - 1);
  }

  #rest() {
    this.#draw(false);
    this.table.hint("Paused.");
    this.table.offer([button("Resume", () => this.#run(() => this.#prompt()), { class: "lg-primary" })]);
    this.table.state = "paused";
  }

  async #prompt(slide = false) {
    const { position, table } = this;
    this.#draw(slide);
    if (position.over) {
      table.offer([button("Play again", () => this.begin(), { class: "lg-primary" })]);
      table.state = "over";
    } else if (this.#playerIn(position) === PERSON) {
      await this.#still(this.picker.open(position));
      table.state = "person";
    } else {
      await this.#think(position);
    }
  }

  async #think(position) {
    const { table, game } = this, drafts = game.ai.levels[this.#playerIn(position)];
    const halt = button("Stop", () => this.#run(() => this.#rest()));
    table.state = "thinking";
    table.hint(`${rollInWords(position)}The AI is thinking…`);
    if (!this.seats.includes(PERSON)) table.offer([halt]);
    const shown = pause(isCalm() ? 0 : position.rolled ? SHOW_ROLL_MILLISECONDS : SHOW_MILLISECONDS);
    const search = (draft) => this.#still(this.machine.call("advise", position.bytes, draft, this.seed));
    let choice = 0;
    const hurry = button("Move now", () => this.#run(() => this.#make(choice)));
    const number = this.#task;
    const timer = setTimeout(() => number === this.#task && table.offer([hurry, halt]), HURRY_AFTER_MILLISECONDS);
    try {
      for (const draft of position.moves.length > 1 ? drafts : []) choice = await search(draft);
      await this.#still(shown);
    } finally {
      clearTimeout(timer);
    }
    table.offer([]);
    await this.#make(choice);
  }
}
