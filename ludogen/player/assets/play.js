// A game in progress between people and the AI. The browser keeps it, so a reload goes on with it.

const HURRY_AFTER_MILLISECONDS = 1500, HINT_LEVEL = "strong";

class Play extends Session {
  // The positions that Undo has taken back, the latest first.
  #undone = [];

  constructor(root, game, machine, options) {
    super(root, game, machine, options);
    const { table } = this;
    this.key = `game ${game.id} ${options.players ?? ""} ${options.seed ?? ""}`;
    // By starting seat, which a swap moves to another colour.
    table.seats = table.rows.map((_, at) => options.players?.[at] ?? (at ? game.ai.usual : PERSON));
    this.menus = table.rows.map((row, at) => row.seat.appendChild(this.#menu(at + 1)));
    this.undoButton = button("Undo", () => this.#undo());
    this.redoButton = button("Redo", () => this.#redo());
    this.hintButton = button("Hint", () => this.#hint());
    const save = () => this.position && saveFile(`${fileStem(game.name)}-game.json`, JSON.stringify(this.#record));
    const load = (file) => this.#unlessLost("Load the other game", () => this.#load(file));
    const start = () => this.#unlessLost("Start a new game", () => this.#start());
    table.controls.append(this.undoButton, this.redoButton, this.hintButton, button("New game", start), button("Save", save), fileButton("Load", load));
  }

  get #record() {
    return recordOf(this.game.name, this.seed, this.line);
  }

  #menu(player) {
    const { name, levels, strengths } = this.game.ai;
    const option = (level) => html("option", { value: level }, `AI: ${level}`);
    const chosen = html("optgroup", { label: name }, strengths.map(option));
    const others = Object.keys(levels).filter((level) => !strengths.includes(level)).map(option);
    const change = ({ target }) => {
      this.table.seats[(this.position?.seatOf(player) ?? player) - 1] = target.value;
      if (this.position) this.run(() => this.#prompt());
    };
    const person = html("option", { value: PERSON }, "Person");
    return html("select", { "aria-label": `Who plays ${playerName(player)}`, change }, person, others, chosen);
  }

  #playerIn(position, player = position.mover) {
    return this.table.seats[position.seatOf(player) - 1];
  }

  begin() {
    const kept = recall(this.key);
    if (!kept?.record.moves.length) return this.#start();
    return this.run(async () => {
      if (kept.seats.every((seat) => seat === PERSON || seat in this.game.ai.levels)) this.table.seats = kept.seats;
      try {
        this.#takeUp(kept.record.seed, await lineOf(kept.record, this.step));
      } catch (error) {
        if (error instanceof Stopped) return;
        this.table.fail(new Error(`the game that you left cannot be taken up: ${error.message}`));
      }
    });
  }

  #start() {
    return this.run(async () => {
      const seed = BigInt(this.options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
      this.#takeUp(seed, [await this.step("start", seed)]);
    });
  }

  #takeUp(seed, line) {
    [this.seed, this.line, this.#undone] = [BigInt(seed), line, []];
    this.table.root.dataset.seed = this.seed;
    this.run(() => this.#prompt());
  }

  // A file that does not fit leaves the game as it is.
  #load(file) {
    this.run(async () => {
      try {
        const record = checkedRecord(await this.still(readJson(file, LARGEST_RECORD_BYTES)), this.game.name);
        this.#takeUp(record.seed, await lineOf(record, this.step));
      } catch (error) {
        if (error instanceof Stopped) return;
        this.table.ask(`${file.name} cannot be loaded: ${error.message}.`, { OK: () => {} });
        await this.#prompt();
      }
    });
  }

  #unlessLost(words, action) {
    const hasPlayed = this.line.slice(0, -1).some((position) => this.#playerIn(position) === PERSON);
    if (!hasPlayed || this.position.over) return action();
    this.table.ask("This game is not over, and will be lost unless you save it first.", { "Keep playing": () => {}, [words]: action });
  }

  async make(choice) {
    this.undoButton.disabled = false;
    await this.advance(choice);
    this.#undone = [];
    this.run(() => this.#prompt(true));
  }

  // Back to the last move that a person made. After a fault, that is the position on the board.
  #undo() {
    const earlier = this.table.root.dataset.state === "fault" ? this.line : this.line.slice(0, -1);
    const found = earlier.findLastIndex((position) => this.#playerIn(position) === PERSON);
    this.#undone.push(...this.line.splice((found < 0 ? Math.max(this.line.length - 2, 0) : found) + 1).reverse());
    if (this.position) this.run(() => (found < 0 ? this.#rest() : this.#prompt()));
  }

  #redo() {
    const isWatched = !this.table.seats.includes(PERSON);
    do this.line.push(this.#undone.pop());
    while (this.#undone.length && !isWatched && this.#playerIn(this.position) !== PERSON);
    this.run(() => (isWatched && !this.position.over ? this.#rest() : this.#prompt(true)));
  }

  #hint() {
    const { position, table } = this;
    this.run(async () => {
      table.hint("Looking for a good move…");
      const choice = await this.#search(this.game.ai.levels[HINT_LEVEL]), move = position.moves[choice];
      const after = await this.step("play", position.bytes, choice);
      await this.askPerson();
      table.board.suggest(position.slotsOf(move, after));
      table.hint(`Hint: ${notation(position, move, after)}.`);
    });
  }

  #draw(isMoving) {
    const { position, line } = this;
    this.table.show(line, line.length - 1, isMoving);
    this.menus.forEach((menu, at) => (menu.value = this.#playerIn(position, at + 1)));
    this.undoButton.disabled = line.length < 2;
    this.redoButton.disabled = !this.#undone.length;
    this.hintButton.disabled = position.over || this.#playerIn(position) !== PERSON;
    keep(this.key, line.length > 1 ? { record: this.#record, seats: this.table.seats } : null);
    this.options.onStep?.(line.length - 1, line.length - 1);
  }

  #rest() {
    this.#draw(false);
    this.table.hint("Paused.");
    this.table.offer([button("Resume", () => this.run(() => this.#prompt()), { class: "lg-primary" })]);
    this.table.state = "paused";
  }

  async #prompt(isMoving = false) {
    const { position, table } = this;
    this.#draw(isMoving);
    if (position.over) {
      table.offer([button("Play again", () => this.#start(), { class: "lg-primary" })]);
      table.state = "over";
    } else await (this.#playerIn(position) === PERSON ? this.askPerson() : this.#think(position));
  }

  // Each draft is a longer search than the last, and `onChoice` hears of the move that it finds.
  async #search(drafts, onChoice = () => {}) {
    let choice = 0;
    for (const draft of this.position.moves.length > 1 ? drafts : [])
      onChoice((choice = await this.still(this.machine.call("advise", this.position.bytes, draft, this.seed))));
    return choice;
  }

  async #think(position) {
    const { table, game } = this, halt = button("Stop", () => this.run(() => this.#rest()));
    table.state = "thinking";
    table.hint(`${rollInWords(position)}The AI is thinking…`);
    if (!table.seats.includes(PERSON)) table.offer([halt]);
    const shown = pause(isCalm() ? 0 : position.rolled ? SHOW_ROLL_MILLISECONDS : SHOW_MILLISECONDS);
    let choice = 0, isThinking = true;
    const hurry = button("Move now", () => this.run(() => this.make(choice)));
    this.still(pause(HURRY_AFTER_MILLISECONDS)).then(() => isThinking && table.offer([hurry, halt]), () => {});
    try {
      await this.#search(game.ai.levels[this.#playerIn(position)], (found) => (choice = found));
      await this.still(shown);
    } finally {
      isThinking = false;
    }
    table.offer([]);
    await this.make(choice);
  }
}
