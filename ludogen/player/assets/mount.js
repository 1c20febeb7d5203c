// The entry. The docstring of ludogen.player describes it.

function mount(root, payload, options = {}) {
  let machine, session, isDestroyed = false;
  root.classList.add("ludogen");
  root.dataset.state = "loading";

  async function open() {
    const packed = [payload.module, payload.requests, ...payload.searches.map((name) => SEARCHES[name])];
    const binaries = packed.map((part) => unpack(part).arrayBuffer());
    const [game, module, requests, ...searches] = await Promise.all([unpack(payload.about).json(), ...binaries]);
    if (isDestroyed) return;
    machine = new Machine(module, game.machine, requests, searches);
    session = new (options.replay ? Replay : options.puzzle ? Puzzle : Play)(root, { ...game, name: payload.name, id: payload.id }, machine, options);
    await session.begin();
  }

  const ready = open().catch((error) => {
    root.replaceChildren(html("p", { role: "alert" }, `This browser cannot open ${payload.name}: ${error.message}`));
    root.dataset.state = "fault";
  });
  return {
    ready,
    goTo: (ply) => session?.goTo?.(ply),
    destroy() {
      isDestroyed = true;
      session?.stop();
      machine?.close();
      root.replaceChildren();
    },
  };
}

globalThis.Ludogen = { mount };
