// On a wheel, a game's dot is far from its name on the rim. So dots get names too, as far as there is room.

function network(name) {
  if (!atlas.isWheel) return pictureView(name);
  let [scale, centre] = [1, null];
  const view = viewer(name, (now) => {
    scale = now;
    tag();
  });
  const tags = view.callouts.insertAdjacentElement("beforebegin", svg("g"));
  const spots = games.map((_, number) => view.spotOf(number));
  const influence = games.map(() => 0);
  for (const { source, kind, weight } of atlas.links) if (kind !== "likeness") influence[source] += weight;
  const dated = [...games.keys()].filter((number) => games[number].isDated).sort((a, b) => influence[b] - influence[a]);

  function tag() {
    const kin = centre === null ? null : [centre, ...linksOf(centre).map((link) => link.source + link.target - centre)];
    const placed = [];
    for (const number of kin ?? dated.slice(0, Math.ceil(12 + 600 * scale ** 2))) {
      const [x, y] = spots[number].map((each) => each * scale);
      const half = 3.3 * games[number].name.length + 3;
      const isClear = (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 14;
      if (placed.every(isClear)) placed.push({ number, x, y, half });
    }
    tags.replaceChildren(
      ...placed.map(({ number }) =>
        pinned(spots[number], { class: "tag game", "data-game": number }, svg("text", { y: -11 }, games[number].name)),
      ),
    );
  }

  function mark(number, isSought) {
    centre = number;
    view.mark(number, isSought);
    tag();
  }

  return { ...pictureView(name, view), mark };
}
