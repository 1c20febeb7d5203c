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

// Each tab is mounted when it is first shown and then kept, so a look at the sample does not end a game.
function stage(player, { sample, flaws, faults }, mounted) {
  const mount = (element, options) => mounted[mounted.push(Ludogen.mount(element, player, options)) - 1];
  const watch = (body) => {
    if (!sample) return body.append(note(`No sample game could be played: ${faults.sample}.`));
    const board = html("div"),
      lead = leadChart(sample.leads, (ply) => replay.goTo(ply));
    const about = `Both sides were played by ${sample.player}, with little time to think. The lead is their own estimate, and follows a player who swaps colours.`;
    body.append(board, ...lead.elements, note(about));
    const replay = mount(board, { replay: sample.replay, onStep: lead.show });
  };
  function tabFor(id, words, open) {
    const tab = { open, body: html("div", { id, hidden: true }) };
    tab.button = button(words, () => choose(tab), { "aria-controls": id });
    return tab;
  }
  const play = (body) => mount(body.appendChild(html("div")));
  const tabs = [tabFor("play", "Play it", play), tabFor("sample", "Watch a sample game", watch)];
  for (const [at, { kind, replay }] of flaws.filter((flaw) => flaw.replay).entries())
    tabs.push(tabFor(`flaw-${at}`, `Watch the flaw: ${kind}`, (body) => mount(body.appendChild(html("div")), { replay })));
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.body.hidden = tab !== chosen;
      tab.button.setAttribute("aria-pressed", String(tab === chosen));
    }
    if (!chosen.body.firstChild) chosen.open(chosen.body);
  };
  choose(tabs[0]);
  const buttons = div("tabs", tabs.map((tab) => tab.button));
  return div("stage", buttons, tabs.map((tab) => tab.body));
}
