// What a game and a puzzle share: a line of positions, a person who picks moves, and one task at a time.

const PERSON = "person";
const SHOW_MILLISECONDS = 450, SHOW_ROLL_MILLISECONDS = 900;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// A subclass has `make(choice)`, which hears of the person's move.
class Session {
  line = [];
  #task = 0;

  constructor(root, game, machine, options) {
    Object.assign(this, { game, machine, options });
    this.table = new Table(root, game, machine, (slot) => this.picker.pick(slot));
    this.picker = new Picker(this.table, (choice) => this.run(() => this.make(choice)), (error) => this.table.fail(error));
  }

  get position() {
    return this.line.at(-1);
  }

  // Whatever was going on stops. A task that has been replaced ends at its next `still`.
  async run(task) {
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

  async still(promise) {
    const number = this.#task, result = await promise;
    if (number !== this.#task) throw new Stopped();
    return result;
  }

  stop() {
    this.#task++;
  }

  step = async (call, ...given) => new Position(this.game, await this.still(this.machine.call(call, ...given)));

  async advance(choice) {
    const before = this.position, after = await this.step("play", before.bytes, choice);
    before.move = before.moves[choice];
    this.line.push(after);
  }

  async askPerson() {
    await this.still(this.picker.open(this.position, this.line.at(-2)));
    this.table.state = "person";
  }
}
