// Stepping through a recorded game.

const STEP_MILLISECONDS = 700;

class Replay {
  line = [];
  #timer = null;

  constructor(root, game, machine, options) {
    Object.assign(this, { game, machine, options, ply: 0, table: new Table(root, game, machine) });
    const go = (target) => () => this.goTo(target());
    const step = (sign, label, target) => button(sign, go(target), { "aria-label": label, title: label });
    const input = go(() => Number(this.slider.value));
    this.slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Move", input });
    this.runButton = button("Play", () => this.#run(!this.#timer), { class: "lg-primary" });
    this.table.offer([
      step("«", "Start", () => 0),
      step("‹", "Previous move", () => this.ply - 1),
      this.runButton,
      step("›", "Next move", () => this.ply + 1),
      step("»", "End", () => Infinity),
      this.slider,
    ]);
    this.table.log.addEventListener("click", ({ target }) => {
      const entry = target.closest("li");
      if (entry) this.goTo([...entry.parentNode.children].indexOf(entry) + 1);
    });
  }

  async begin() {
    const { seed, choices } = this.options.replay;
    try {
      const steps = await this.machine.call("replay", BigInt(seed), choices);
      this.line = steps.map((step) => Object.assign(new Position(this.game, step), { move: step.move }));
    } catch (error) {
      return this.table.fail(error);
    }
    this.slider.max = choices.length;
    this.#show(0);
    this.table.state = "replay";
  }

  goTo(ply) {
    this.stop();
    this.#show(ply);
  }

  stop() {
    this.#run(false);
  }

  #run(on) {
    clearInterval(this.#timer);
    if (on && this.ply === this.line.length - 1) this.#show(0);
    const advance = () => (this.ply + 2 < this.line.length ? this.#show(this.ply + 1) : this.goTo(Infinity));
    this.#timer = on ? setInterval(advance, STEP_MILLISECONDS) : null;
    this.runButton.textContent = on ? "Pause" : "Play";
  }

  #show(wanted) {
    const plies = this.line.length - 1, ply = Math.max(0, Math.min(Math.round(wanted), plies));
    if (plies < 0) return;
    this.table.show(this.line, ply, ply === this.ply + 1);
    const place = `Move ${ply} of ${plies}${ply === plies ? ", where the record stops" : ""}.`;
    if (!this.line[ply].over) this.table.hint(place);
    this.slider.value = this.ply = ply;
    this.options.onStep?.(ply, plies);
  }
}
