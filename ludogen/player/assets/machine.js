// The page's end of the worker. A browser has no fuel, so the only way to stop a call is to end its worker.

class Stopped extends Error {}

// A search can be cut short by the player, and glimpses only improve the prompt.
const PATIENCE_SECONDS = { advise: null, glimpses: 2 }, USUAL_PATIENCE_SECONDS = 10;
let workerAddress;

class Machine {
  #worker = null;
  #queue = Promise.resolve();
  #abandon = null;
  #era = 0;

  constructor(module, layout, requests, searches) {
    this.opening = [module, layout, requests, searches];
  }

  // Calls run in turn. They are given up if they take too long.
  call(name, ...given) {
    const era = this.#era;
    const result = this.#queue.then(async () => {
      if (era === this.#era && !this.#worker) await this.#open();
      if (era !== this.#era) throw new Stopped();
      return this.#send(name, given, name in PATIENCE_SECONDS ? PATIENCE_SECONDS[name] : USUAL_PATIENCE_SECONDS);
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  // Whatever is running or waiting fails with `Stopped`.
  interrupt(reason = new Stopped()) {
    this.#era++;
    if (this.#abandon) this.#end(reason);
  }

  close() {
    this.interrupt();
    this.#end();
  }

  #end(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#abandon?.(reason);
  }

  async #open() {
    workerAddress ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    this.#worker = new Worker(workerAddress);
    try {
      await this.#send("open", this.opening, null);
    } catch (error) {
      this.#end();
      throw error;
    }
  }

  #send(call, given, seconds) {
    const stuck = () =>
      this.interrupt(new Error(`the rules ran for ${seconds} seconds without an answer, and were stopped`));
    const timer = seconds && setTimeout(stuck, 1000 * seconds);
    return new Promise((resolve, reject) => {
      const settle = (how, value) => {
        clearTimeout(timer);
        this.#abandon = null;
        how(value);
      };
      this.#abandon = (reason) => settle(reject, reason);
      this.#worker.onmessage = ({ data }) =>
        data.fault ? settle(reject, new Error(data.fault)) : settle(resolve, data.result);
      this.#worker.onerror = () => this.interrupt(new Error("this browser would not run the game's worker"));
      this.#worker.postMessage({ call, given });
    });
  }
}
