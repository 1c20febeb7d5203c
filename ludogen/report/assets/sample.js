// The board: a game to play, and a sample game to step through with its lead.

function leadChart(leads, seek) {
  const plies = leads.length - 1,
    cursor = svg("g", { class: "cursor" }, svg("path"), svg("circle", { r: 5 }));
  const caption = html("p", { class: "note", id: "lead" });
  let ply = 0,
    place = () => {};
  const paint = (x, y) => {
    const course = leads.map((lead, at) => `${x(at)} ${y(lead)}`).join(" ");
    const scrub = (event) => event.buttons && seek(((event.offsetX - x(0)) / (x(plies) - x(0))) * plies);
    place = () => {
      cursor.firstChild.setAttribute("d", `M${x(ply)} ${y(1)}V${y(-1)}`);
      furnish(cursor.lastChild, { cx: x(ply), cy: y(leads[ply]) });
    };
    place();
    return [
      svg("path", { class: "lead-area", d: `M${x(0)} ${y(0)} ${course} ${x(plies)} ${y(0)}z` }),
      svg("path", { class: "lead-line", d: `M${course}` }),
      svg("text", { class: "lead-side", x: x(0) + 6, y: y(1) + 14 }, "first seat ahead"),
      svg("text", { class: "lead-side", x: x(0) + 6, y: y(-1) - 6 }, "second seat ahead"),
      cursor,
      svg("rect", {
        class: "scrub",
        x: x(0),
        y: y(1),
        width: Math.max(x(plies) - x(0), 0),
        height: y(-1) - y(1),
        pointerdown: scrub,
        pointermove: scrub,
      }),
    ];
  };
  const show = (now) => {
    const lead = leads[(ply = now)];
    caption.textContent = `Lead after move ${ply}: ${lead ? `${Math.abs(lead).toFixed(2)} for the ${lead > 0 ? "first" : "second"} seat` : "level"}.`;
    place();
  };
  const across = { title: "Move", range: [0, plies || 1], isWhole: true };
  return { show, elements: [chart("The lead at each move", 170, across, { range: [-1, 1] }, paint), caption] };
}

function stage(player, { sample, flaws, faults }, mounted) {
  const watch = () => {
    if (!sample) return note(`No sample game could be played: ${faults.sample}.`);
    const lead = leadChart(sample.leads, (ply) => replay.goTo(ply));
    const board = mountedIn(mounted, player, { replay: sample.replay, onStep: lead.show }), replay = mounted.at(-1);
    const about = `Both sides were played by ${sample.player}, with little time to think. The lead is their own estimate, and follows a player who swaps colours.`;
    return [board, lead.elements, note(about)];
  };
  const flawTab = ({ kind, replay }, at) => [`flaw-${at}`, `Watch the flaw: ${kind}`, () => mountedIn(mounted, player, { replay })];
  return tabbed([
    ["play", "Play it", () => mountedIn(mounted, player)],
    ["sample", "Watch a sample game", watch],
    ...flaws.filter((flaw) => flaw.replay).map(flawTab),
  ]);
}
