// The entry. The docstring of ludogen.player describes it.

function mount(root, payload, options = {}) {
  let machine, session, isDestroyed = false;
  root.classList.add("ludogen");
  root.dataset.state = "loading";

  async function open() {
    const binaries = [payload.module, SEARCHES[payload.search], payload.request].map((part) => unpack(part).arrayBuffer());
    const [game, module, search, request] = await Promise.all([unpack(payload.about).json(), ...binaries]);
    if (isDestroyed) return;
    machine = new Machine(module, game.machine, { search, request, places: game.ai.places });
    session = new (options.replay ? Replay : Play)(root, game, machine, options);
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
