// The entry. The docstring of ludogen.player describes it.

function mount(root, payload, options = {}) {
  let machine, session, isDestroyed = false;
  root.classList.add("ludogen");
  root.dataset.state = "loading";

  async function open() {
    const binary = (part) => unpack(part).arrayBuffer();
    const opened = async ({ search, request, places }) =>
      ({ search: await binary(SEARCHES[search]), request: await binary(request), places });
    const parts = [unpack(payload.about).json(), binary(payload.module), ...payload.agents.map(opened)];
    const [game, module, ...agents] = await Promise.all(parts);
    if (isDestroyed) return;
    machine = new Machine(module, game.machine, agents);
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
