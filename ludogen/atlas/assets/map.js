// Where games were played, up to the year on the slider. Places that would overlap share a circle.

function map() {
  const sightings = games.flatMap((game, number) =>
    game.sightings.filter((each) => each.at).map((each) => ({ ...each, number })),
  );
  const last = atlas.years.length - 1;
  const slider = html("input", { type: "range", min: 0, max: last, value: last, "aria-label": "Year", input: draw });
  const undated = html("input", { type: "checkbox", checked: true, change: draw });
  const [year, tally] = [html("output"), html("p", { class: "note", id: "tally", "aria-live": "polite" })];
  let scale = 1;
  const view = viewer("map", (now) => {
    scale = now;
    draw();
  });
  const sites = view.callouts.insertAdjacentElement("beforebegin", svg("g"));
  const gamesOf = (found) => [...new Set(found.map((each) => each.number))];
  const radius = (found) => 4 + 1.5 * Math.sqrt(gamesOf(found).length - 1) + 2 * (gamesOf(found).length > 1);

  function clusters(shown) {
    const places = new Map();
    for (const each of shown) places.set(String(each.at), [...(places.get(String(each.at)) ?? []), each]);
    const found = [];
    for (const place of [...places.values()].sort((a, b) => b.length - a.length)) {
      const gap = (other) => Math.hypot(other[0].at[0] - place[0].at[0], other[0].at[1] - place[0].at[1]);
      const host = found.find((other) => gap(other) * scale < radius(other) + radius(place));
      if (host) host.push(...place);
      else found.push(place);
    }
    return found;
  }

  function site(found, now) {
    const dated = found.filter((each) => each.years);
    const kind = dated.some((each) => each.years[1] >= now) ? "current" : dated.length ? "earlier" : "undated";
    const [numbers, places] = [gamesOf(found), [...new Set(found.map((each) => each.place))].join(", ")];
    const click = () => (numbers.length > 1 ? listGames(places, numbers) : choose(numbers[0], false));
    return pinned(
      found[0].at,
      { class: `site ${kind}`, click },
      svg("title", {}, `${places}: ${numbers.length > 1 ? counted(numbers.length, "game") : games[numbers[0]].name}`),
      svg("circle", { r: radius(found) }),
      numbers.length > 1 && svg("text", { y: 3.5 }, String(numbers.length)),
    );
  }

  function draw() {
    const [now, words] = atlas.years[slider.value] ?? [];
    const shown = sightings.filter((each) => (each.years ? each.years[0] <= now : undated.checked));
    sites.replaceChildren(...clusters(shown).map((found) => site(found, now)));
    year.textContent = words ?? "";
    slider.setAttribute("aria-valuetext", year.textContent);
    const dated = gamesOf(shown.filter((each) => each.years)).length;
    const unplaced = games.filter((game) => !game.isPlaced).length;
    tally.textContent = [
      words && `${counted(dated, "game")} dated no later than ${words}.`,
      gamesOf(shown).length > dated && `${counted(gamesOf(shown).length - dated, "game")} placed but undated.`,
      unplaced && `${counted(unplaced, "game")} unplaced, and listed under Games.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  function mark(number) {
    view.callouts.replaceChildren();
    for (const { at, reach, place } of sightings.filter((each) => each.number === number)) {
      view.callouts.append(svg("circle", { class: "vague", cx: at[0], cy: at[1], r: reach }));
      view.callOut(at, place);
    }
  }

  const key = (kind, words) => keyed(svg("circle", { r: 5.5 }), words, `key-site ${kind}`);
  const keys = [key("current", "dated to this year"), key("earlier", "only earlier"), key("undated", "undated")];
  const choice = sightings.some((each) => !each.years) && tick(undated, "Show undated games");
  const timeline = html("div", { class: "timeline", hidden: last < 0 }, year, slider, choice);
  draw();
  return { parts: [legend(...keys), view.frame, timeline, tally], mark };
}
