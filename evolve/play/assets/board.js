// The picture: engine.drawing's parts, put together for a position, with marks for moves over them.

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLIDE_MILLISECONDS = 220;

class Board {
  #drawn = new Map();
  #sites = new Map();

  constructor(game, onPick = () => {}) {
    this.game = game;
    this.stencil = game.stencil;
    this.element = shape(this.stencil.board).firstElementChild;
    const title = this.element.querySelector("title");
    furnish(this.element, { class: "lg-board", role: "group", "aria-label": title.textContent }, []);
    for (const fixed of ["width", "height"]) this.element.removeAttribute(fixed);
    title.remove();
    const { x, y, width, height } = this.element.viewBox.baseVal;
    this.#frame(x, y, width, height);
    const [left, top, , bottom] = this.stencil.handsFrame, backing = { x: left, y: top, width, height: bottom - top };
    if (this.stencil.isBoardless) this.element.querySelector(".hands")?.prepend(svg("rect", { class: "lg-backing", ...backing }));
    [this.under, this.covers, this.hits, this.pieces, this.over] = ["under", "covers", "hits", "pieces", "over"].map((name) =>
      this.element.appendChild(svg("g", { class: `lg-${name}` })),
    );
    this.#layHits(onPick);
  }

  #frame(x, y, width, height) {
    this.element.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.element.style.setProperty("--aspect", width / height);
    this.element.style.setProperty("--width", `${width}px`);
  }

  // A table with no board is far larger than any game on it, so only the part round the pieces is shown.
  #closeIn(position) {
    const { seats, kinds } = this.stencil, size = kinds[0][1], { radius } = seats[0];
    const targets = position.moves.map((move) => move.target).filter((site) => site !== null);
    const used = [...position.piles.keys(), ...targets].filter((slot) => slot < size).map((slot) => seats[slot]);
    if (!used.length) return;
    const [xs, ys] = ["x", "y"].map((axis) => [Math.min, Math.max].map((end) => end(...used.map((seat) => seat[axis]))));
    const [left, top, right, bottom] = this.stencil.handsFrame;
    const side = Math.max(xs[1] - xs[0], ys[1] - ys[0], 14 * radius, right - left) + 4 * radius;
    const [x, y] = [xs, ys].map(([least, most]) => (least + most - side) / 2);
    this.#frame(x, y, side, side + bottom - top);
    this.element.style.setProperty("--held", `${x - left}px ${y + side - top}px`);
  }

  // Cells come first, the largest lowest, so that whatever lies within another site can still be clicked.
  #layHits(onPick) {
    const depth = ({ outline, course, held }) => (held ? 2 : outline ? -outline.length : course ? 0 : 1);
    for (const [key, seat] of Object.entries(this.stencil.seats).sort(([, a], [, b]) => depth(a) - depth(b))) {
      const slot = Number(key);
      const site = svg("g", { "data-slot": slot, "data-held": seat.held, click: () => onPick(slot) }, svg("title"));
      site.append(this.#area(seat, "lg-hit", 1.25));
      site.addEventListener("keydown", (event) => this.#press(event, slot, onPick));
      this.#sites.set(slot, this.hits.appendChild(site));
    }
  }

  #area({ x, y, radius, outline, course }, name, reach = 1.15) {
    if (course) return svg("path", { class: `${name} lg-along`, d: course });
    return outline ? svg("path", { class: name, d: outline }) : svg("circle", { class: name, cx: x, cy: y, r: reach * radius });
  }

  #placed({ x, y, radius }, content, drop = 0, size = 1) {
    const scale = (radius * size) / this.stencil.radius;
    return svg("g", { transform: `translate(${x} ${y + drop * radius}) scale(${scale})` }, content);
  }

  // `last` holds the slots of the move that led here and the position before it.
  show(position, last = null, slide = false) {
    const wanted = new Map(position.piles);
    for (const die of position.dice) wanted.set(die.slot, die);
    for (const [slot, site] of this.#sites) {
      const content = wanted.get(slot), key = JSON.stringify(content) ?? "", old = this.#drawn.get(slot);
      if (old?.key === key) continue;
      old?.group?.remove();
      this.covers.querySelector(`[data-of="${slot}"]`)?.remove();
      const isDie = content && !Array.isArray(content);
      const group = content && (isDie ? this.#die(content) : this.#pile(slot, content));
      // A tile fills its cell, so it lies under the marks of legal moves.
      const layer = this.stencil.pieces[content?.[0]?.what]?.isTile ? this.covers : this.pieces;
      if (group) layer.append(furnish(group, { "data-held": this.stencil.seats[slot].held }, []));
      this.#drawn.set(slot, { key, group });
      const words = isDie ? `${content.pips}${content.used ? ", used" : ""}` : pileName(this.game, content);
      site.firstChild.textContent = `${siteName(this.game, slot)}: ${words}`;
    }
    this.under.replaceChildren(...(last?.slots ?? []).map((slot) => this.stencil.seats[slot]).filter((seat) => !seat.held).map((seat) => this.#area(seat, "lg-last", 1.22)));
    this.over.replaceChildren(...(last ? this.#traces(position, last) : []));
    if (this.stencil.isBoardless && !position.isPreview) this.#closeIn(position);
    if (slide && last?.slots.length === 2 && !isCalm()) this.#slide(...last.slots);
  }

  #die({ slot, pips, used }) {
    const face = [shape(this.stencil.dice[pips]), used && svg("path", { class: "lg-strike", d: "M-20 20L20-20" })];
    return svg("g", { class: used ? "lg-die lg-used" : "lg-die" }, this.#placed(this.stencil.seats[slot], face));
  }

  #pile(slot, pile) {
    const { seats, pieces, seeds, levels, pointer, turns } = this.stencil;
    const seat = seats[slot], top = pile.at(-1), sort = pieces[top.what], count = total(pile);
    const group = svg("g", { class: "lg-pile", "data-at": slot }), marks = { count: count > 1 && count };
    const turned = `rotate(${(360 * top.rotation) / (turns || 1)})`;
    if (pile.every((piece) => pieces[piece.what].isSeed)) {
      group.append(this.#placed(seat, shape(seeds[Math.min(count, seeds.length - 1)])));
    } else if (seat.course) {
      group.append(...sort.stroke.map((coat) => svg("path", { d: seat.course, fill: "none", ...coat })));
    } else {
      const covered = sort.poses[top.state]?.[slot] ?? [], heights = levels[seat.spread ?? 0];
      if (covered.length) this.covers.append(svg("path", { "data-of": slot, d: covered.map((cell) => seats[cell].outline).join(""), ...sort.cover }));
      const each = seat.spread ? pile.flatMap((piece) => Array(piece.count).fill(piece)) : pile;
      const shown = each.slice(1 - heights.length);
      shown.forEach(({ what, state }, level) => {
        const token = shape(pieces[what].sides[state] ?? pieces[what].token);
        if (sort.isTile) token.setAttribute("transform", turned);
        group.append(this.#placed(seat, token, ...heights[shown.length][level]));
      });
      if (seat.spread && count === shown.length) marks.count = false;
    }
    marks.state = !(top.state in sort.sides) && !sort.poses.length && top.state;
    marks.value = top.value > 0 && top.value;
    const badges = Object.entries(marks).filter(([, number]) => number).map((mark) => this.#badge(...mark));
    if ("rotation" in this.game.machine.fields && !sort.isSeed && !sort.isTile) badges.unshift(svg("g", { transform: turned }, shape(pointer)));
    group.append(this.#placed(seat, badges));
    return group;
  }

  #badge(meaning, number) {
    const sizes = this.stencil.badges[meaning], badge = shape(sizes[String(number).length - 1] ?? sizes.at(-1));
    badge.querySelector("text").textContent = number;
    return badge;
  }

  // An arrow along the last move, a dot where it ended, and a cross wherever else it cleared a site.
  #traces(position, { slots, before }) {
    const { seats } = this.stencil, traces = [], isHeld = (slot) => position.isHeld(slot);
    for (const slot of before.changes(position)) {
      if (position.piles.has(slot) || slots.includes(slot) || isHeld(slot)) continue;
      traces.push(this.#placed(seats[slot], svg("path", { class: "lg-gone", d: "M-6-6L6 6M6-6L-6 6" })));
    }
    if (slots.length === 2 && !slots.some(isHeld)) {
      const [from, to] = slots.map((slot) => seats[slot]), [dx, dy] = [to.x - from.x, to.y - from.y];
      const length = Math.max(Math.hypot(dx, dy) - 1.05 * to.radius, 1);
      const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
      traces.push(svg("path", { class: "lg-arrow", transform, d: `M0 0H${length}m-6-4.5l6 4.5-6 4.5` }));
    } else if (slots.length && !isHeld(slots.at(-1))) {
      traces.push(this.#placed(seats[slots.at(-1)], svg("path", { class: "lg-latest", d: "M0-14l-6-10h12z" })));
    }
    return traces;
  }

  #slide(source, target) {
    const [from, to] = [source, target].map((slot) => this.stencil.seats[slot]), group = this.#drawn.get(target).group;
    if (!group || to.course || (from.held && this.stencil.isBoardless)) return;
    const moved = group.parentNode.appendChild(group).children;
    const top = moved[moved.length - 2], home = getComputedStyle(top).transform;
    const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) ${home}`;
    top.animate({ transform: [away, home] }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  // `roles` maps slots to "source", "target" or "chosen". They become buttons that share one tab stop.
  offer(roles, position) {
    const hasChosen = [...roles.values()].includes("chosen");
    this.element.classList.toggle("lg-aiming", hasChosen && roles.size < 10);
    const hadFocus = this.hits.contains(document.activeElement) ? document.activeElement : null;
    for (const [slot, site] of this.#sites) {
      const role = roles.get(slot), seat = this.stencil.seats[slot];
      if (!role && !site.dataset.role) continue;
      site.querySelector(".lg-offer")?.remove();
      for (const name of ["data-role", "role", "tabindex", "aria-pressed"]) site.removeAttribute(name);
      if (!role) continue;
      const isDot = role === "target" && !position.piles.has(slot);
      const size = !isDot ? 1.14 : seat.outline ? 0.27 : 0.45;
      const name = isDot ? "lg-dot" : role === "target" && hasChosen ? "lg-ring lg-landing" : "lg-ring";
      const mark = svg("circle", { class: name, r: this.stencil.radius * size });
      const placed = furnish(this.#placed(seat, mark), { class: "lg-offer" }, []);
      furnish(site, { "data-role": role, role: "button", tabindex: -1, "aria-pressed": String(role === "chosen") }, [placed]);
    }
    const offered = [...roles.keys()].map((slot) => this.#sites.get(slot));
    const stop = offered.includes(hadFocus) ? hadFocus : offered[0];
    stop?.setAttribute("tabindex", 0);
    if (stop && this.usesKeys && (hadFocus || document.activeElement === document.body)) stop.focus({ preventScroll: true });
  }

  #press(event, slot, onPick) {
    const way = ARROW_KEYS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.usesKeys = true;
    if (!way) return onPick(slot);
    // Left and right go through every button in reading order, so that none is out of reach.
    const { seats } = this.stencil, here = seats[slot];
    const offered = [...this.#sites.keys()].filter((other) => this.#sites.get(other).dataset.role);
    offered.sort((a, b) => seats[a].y - seats[b].y || seats[a].x - seats[b].x);
    const cost = (other) => Math.abs(seats[other].y - here.y) + 2 * Math.abs(seats[other].x - here.x);
    const next = way[0]
      ? offered.at((offered.indexOf(slot) + way[0]) % offered.length)
      : offered.filter((other) => (seats[other].y - here.y) * way[1] > 1).sort((a, b) => cost(a) - cost(b))[0];
    if (next === undefined) return;
    this.#sites.get(slot).setAttribute("tabindex", -1);
    furnish(this.#sites.get(next), { tabindex: 0 }, []).focus();
  }
}
