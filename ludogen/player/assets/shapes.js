// The shapes of what is on a site and of the last move, from engine.drawing's parts.

const parsedShapes = new Map();

// Only for markup from engine.drawing, which has escaped its text.
function shape(markup) {
  if (!parsedShapes.has(markup)) {
    const group = svg("g");
    group.innerHTML = markup;
    parsedShapes.set(markup, group);
  }
  return parsedShapes.get(markup).cloneNode(true);
}

const ICON = { class: "lg-icon", viewBox: "-25 -25 50 50", "text-anchor": "middle", "aria-hidden": "true" };
const icon = (markup) => svg("svg", ICON, shape(markup));

class Shapes {
  constructor(game) {
    this.game = game;
    this.pictureParts = game.pictureParts;
  }

  area({ x, y, radius, outline, course }, name, reach = 1.15) {
    if (course) return svg("path", { class: `${name} lg-along`, d: course });
    if (outline) return svg("path", { class: name, d: outline });
    return svg("circle", { class: name, cx: x, cy: y, r: reach * radius });
  }

  placed({ x, y, radius }, content, drop = 0, size = 1) {
    const scale = (radius * size) / this.pictureParts.radius;
    return svg("g", { transform: `translate(${x} ${y + drop * radius}) scale(${scale})` }, content);
  }

  // Where a pile is laid out piece by piece, marks go on its top piece, or in the place above that.
  atTop(seat, content, height) {
    const places = this.pictureParts.levels[seat.spread ?? 0].at(-1);
    const [drop] = seat.spread ? places[Math.max(Math.min(height, places.length), 1) - 1] : [0];
    return this.placed(seat, content, drop);
  }

  die({ slot, pips, used }) {
    const face = [shape(this.pictureParts.dice[pips]), used && svg("path", { class: "lg-strike", d: "M-20 20L20-20" })];
    return svg("g", { class: used ? "lg-die lg-used" : "lg-die" }, this.placed(this.pictureParts.seats[slot], face));
  }

  pile(slot, pile) {
    const { seats, pieces, seeds, levels, pointer, turns } = this.pictureParts;
    const seat = seats[slot], top = pile.at(-1), type = pieces[top.what], count = total(pile);
    const group = svg("g", { class: "lg-pile", "data-at": slot }), marks = { count: count > 1 && count };
    const turned = `rotate(${(360 * top.rotation) / (turns || 1)})`;
    if (pile.every((piece) => pieces[piece.what].isSeed)) {
      group.append(this.placed(seat, shape(seeds[Math.min(count, seeds.length - 1)])));
    } else if (seat.course) {
      group.append(...type.stroke.map((coat) => svg("path", { d: seat.course, fill: "none", ...coat })));
    } else {
      const heights = levels[seat.spread ?? 0];
      const each = seat.spread ? pile.flatMap((piece) => Array(piece.count).fill(piece)) : pile;
      const shown = each.slice(1 - heights.length);
      shown.forEach(({ what, state }, level) => {
        const token = shape(pieces[what].sides[state] ?? pieces[what].token);
        if (type.isTile) token.setAttribute("transform", turned);
        group.append(this.placed(seat, token, ...heights[shown.length][level]));
      });
      if (seat.spread && count === shown.length) marks.count = false;
    }
    marks.state = !(top.state in type.sides) && !type.poses.length && top.state;
    marks.value = top.value > 0 && top.value;
    const badges = Object.entries(marks).filter(([, number]) => number).map((mark) => this.#badge(...mark));
    const isPointing = "rotation" in this.game.machine.fields && !type.isSeed && !type.isTile;
    if (isPointing) badges.unshift(svg("g", { transform: turned }, shape(pointer)));
    group.append(this.placed(seat, badges));
    return group;
  }

  // The cells under a large piece.
  cover(slot, { what, state }) {
    const { seats, pieces } = this.pictureParts, cells = pieces[what].poses[state]?.[slot] ?? [];
    if (cells.length) return svg("path", { d: cells.map((cell) => seats[cell].outline).join(""), ...pieces[what].cover });
  }

  #badge(meaning, number) {
    const sizes = this.pictureParts.badges[meaning], badge = shape(sizes[String(number).length - 1] ?? sizes.at(-1));
    badge.querySelector("text").textContent = number;
    return badge;
  }

  arrow(...slots) {
    const [from, to] = slots.map((slot) => this.pictureParts.seats[slot]), [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.max(Math.hypot(dx, dy) - 1.05 * to.radius, 1);
    const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    return svg("path", { class: "lg-arrow", transform, d: `M0 0H${length}m-6-4.5l6 4.5-6 4.5` });
  }

  // An arrow along the last move, or at its one site, and a cross wherever else it cleared a site.
  traces(position, { slots, before }) {
    const { seats } = this.pictureParts, traces = [], isHeld = (slot) => position.isHeld(slot);
    for (const slot of before.changes(position)) {
      if (position.piles.has(slot) || slots.includes(slot) || isHeld(slot)) continue;
      traces.push(this.placed(seats[slot], svg("path", { class: "lg-gone", d: "M-6-6L6 6M6-6L-6 6" })));
    }
    if (slots.length === 2 && !slots.some(isHeld)) {
      traces.push(this.arrow(...slots));
    } else if (slots.length && !isHeld(slots.at(-1))) {
      const slot = slots.at(-1), mark = svg("path", { class: "lg-latest", d: "M0-14l-6-10h12z" });
      traces.push(this.atTop(seats[slot], mark, total(position.piles.get(slot))));
    }
    return traces;
  }
}
