// The sites as things to click, tap or reach by keyboard.

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Sites {
  #sites = new Map();
  usesKeys = false;
  element = svg("g", { class: "lg-hits" });

  constructor(shapes, onPick) {
    this.shapes = shapes;
    this.pictureParts = shapes.pictureParts;
    this.#layHits(onPick);
  }

  describe(slot, words) {
    this.#sites.get(slot).firstChild.textContent = `${siteName(this.shapes.game, slot)}: ${words}`;
  }

  // Cells come first, the largest lowest, so that whatever lies within another site can still be clicked.
  #layHits(onPick) {
    const depth = ({ outline, course, held }) => (held ? 2 : outline ? -outline.length : course ? 0 : 1);
    for (const [key, seat] of Object.entries(this.pictureParts.seats).sort(([, a], [, b]) => depth(a) - depth(b))) {
      const slot = Number(key);
      const site = svg("g", { "data-slot": slot, "data-held": seat.held, click: () => onPick(slot) }, svg("title"));
      site.append(this.shapes.area(seat, "lg-hit", 1.25));
      site.addEventListener("keydown", (event) => this.#press(event, slot, onPick));
      this.#sites.set(slot, this.element.appendChild(site));
    }
  }

  // `roles` maps slots to "source", "target" or "chosen". They become buttons that share one tab stop.
  offer(roles, position) {
    const hasChosen = [...roles.values()].includes("chosen");
    this.element.classList.toggle("lg-aiming", hasChosen && roles.size < 10);
    this.element.classList.toggle("lg-crowded", roles.size > 64);
    const hadFocus = this.element.contains(document.activeElement) ? document.activeElement : null;
    for (const [slot, site] of this.#sites) {
      const role = roles.get(slot), seat = this.pictureParts.seats[slot];
      if (!role && !site.dataset.role) continue;
      site.querySelector(".lg-offer")?.remove();
      for (const name of ["data-role", "role", "tabindex", "aria-pressed"]) site.removeAttribute(name);
      if (!role) continue;
      const height = total(position.piles.get(slot));
      const isDot = role === "target" && (!height || (seat.spread && height < seat.shown));
      const size = !isDot ? 1.14 : seat.outline && !seat.spread ? 0.27 : 0.45;
      const name = isDot ? "lg-dot" : role === "target" && hasChosen ? "lg-ring lg-landing" : "lg-ring";
      const mark = svg("circle", { class: name, r: this.pictureParts.radius * size });
      const placed = furnish(this.shapes.atTop(seat, mark, height + Boolean(isDot)), { class: "lg-offer" });
      const asButton = { role: "button", tabindex: -1, "aria-pressed": String(role === "chosen") };
      furnish(site, { "data-role": role, ...asButton }, [placed]);
    }
    const offered = [...roles.keys()].map((slot) => this.#sites.get(slot));
    const stop = offered.includes(hadFocus) ? hadFocus : offered[0];
    stop?.setAttribute("tabindex", 0);
    const isFocusFree = hadFocus || document.activeElement === document.body;
    if (this.usesKeys && isFocusFree) stop?.focus({ preventScroll: true });
  }

  #press(event, slot, onPick) {
    const way = ARROW_KEYS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.usesKeys = true;
    if (!way) return onPick(slot);
    // Left and right go through every button in reading order, so that none is out of reach.
    const { seats } = this.pictureParts, here = seats[slot];
    const offered = [...this.#sites.keys()].filter((other) => this.#sites.get(other).dataset.role);
    offered.sort((a, b) => seats[a].y - seats[b].y || seats[a].x - seats[b].x);
    const cost = (other) => Math.abs(seats[other].y - here.y) + 2 * Math.abs(seats[other].x - here.x);
    const next = way[0]
      ? offered.at((offered.indexOf(slot) + way[0]) % offered.length)
      : offered.filter((other) => (seats[other].y - here.y) * way[1] > 1).sort((a, b) => cost(a) - cost(b))[0];
    if (next === undefined) return;
    this.#sites.get(slot).setAttribute("tabindex", -1);
    furnish(this.#sites.get(next), { tabindex: 0 }).focus();
  }
}
