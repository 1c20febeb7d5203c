// A position to win from. Its `solution` maps each move that wins in time to what follows, and gives one defence to each.

class Puzzle extends Session {
  constructor(root, game, machine, options) {
    super(root, game, machine, options);
    const show = () => this.run(() => this.#follow(this.#first));
    this.table.controls.append(button("Start again", () => this.begin()), button("Show a move", show));
  }

  get #first() {
    return Number(Object.keys(this.rest)[0]);
  }

  begin() {
    return this.run(async () => {
      const { seed, choices, solution } = this.options.puzzle;
      this.line = [await this.step("start", BigInt(seed))];
      for (const choice of choices) await this.advance(choice);
      const { position, table } = this;
      table.seats = position.players.map((seat) => (seat === position.seatOf(position.mover) ? PERSON : "defence"));
      table.firstLogged = choices.length;
      this.rest = solution;
      await this.#prompt(false);
    });
  }

  async make(choice) {
    if (choice in this.rest) return this.#follow(choice);
    await this.askPerson();
    this.table.hint("That move does not win in time. Try another.");
  }

  async #follow(choice) {
    if (this.position.over) return this.#prompt(false);
    await this.advance(choice);
    this.rest = this.rest[choice];
    await this.#prompt(true);
  }

  async #prompt(isMoving) {
    const { position, table, line } = this;
    table.show(line, line.length - 1, isMoving);
    if (position.over) table.state = "over";
    else if (table.reader(position) === position.mover) await this.askPerson();
    else {
      await this.still(pause(isCalm() ? 0 : SHOW_MILLISECONDS));
      await this.#follow(this.#first);
    }
  }
}
