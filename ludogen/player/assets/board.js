// The picture of a position, in layers.

class Board {
  #drawn = new Map();

  constructor(game, onPick = () => {}) {
    Object.assign(this, { game, pictureParts: game.pictureParts, shapes: new Shapes(game) });
    this.sites = new Sites(this.shapes, onPick);
    this.element = shape(this.pictureParts.board).firstElementChild;
    const title = this.element.querySelector("title");
    furnish(this.element, { class: "lg-board", role: "group", "aria-label": title.textContent });
    for (const fixed of ["width", "height"]) this.element.removeAttribute(fixed);
    title.remove();
    const { x, y, width, height } = this.element.viewBox.baseVal;
    this.#frame(x, y, width, height);
    if (this.pictureParts.isBoardless) {
      const [left, top, , bottom] = this.pictureParts.handsFrame;
      const backing = svg("rect", { class: "lg-backing", x: left, y: top, width, height: bottom - top });
      this.element.querySelector(".hands")?.prepend(backing);
    }
    for (const layer of ["under", "covers", "pieces", "over"]) this[layer] = svg("g", { class: `lg-${layer}` });
    this.element.append(this.under, this.covers, this.sites.element, this.pieces, this.over);
    allowDragging(this, onPick);
  }

  #frame(x, y, width, height) {
    this.element.setAttribute("viewBox", [x, y, width, height].join(" "));
    this.element.style.setProperty("--aspect", width / height);
    this.element.style.setProperty("--width", `${width}px`);
  }

  // A table with no board is far larger than any game on it, so only the part round the pieces is shown.
  #closeIn(position) {
    const { seats, kinds } = this.pictureParts, size = kinds[0][1], { radius } = seats[0];
    const targets = position.moves.map((move) => move.target).filter((site) => site !== null);
    const used = [...position.piles.keys(), ...targets].filter((slot) => slot < size).map((slot) => seats[slot]);
    if (!used.length) return;
    const [xs, ys] = ["x", "y"].map((axis) => [Math.min, Math.max].map((end) => end(...used.map((seat) => seat[axis]))));
    const [left, top, right, bottom] = this.pictureParts.handsFrame;
    const side = Math.max(xs[1] - xs[0], ys[1] - ys[0], 14 * radius, right - left) + 4 * radius;
    const [x, y] = [xs, ys].map(([least, most]) => (least + most - side) / 2);
    this.#frame(x, y, side, side + bottom - top);
    this.element.style.setProperty("--held", `${x - left}px ${y + side - top}px`);
  }

  // `last` holds the slots of the move that led here and the position before it.
  show(position, last = null, isMoving = false) {
    const { seats } = this.pictureParts, dice = new Map(position.dice.map((die) => [die.slot, die]));
    for (const slot of Object.keys(seats).map(Number)) this.#fill(slot, position.piles.get(slot), dice.get(slot));
    const touched = (last?.slots ?? []).map((slot) => seats[slot]).filter((seat) => !seat.held);
    this.under.replaceChildren(...touched.map((seat) => this.shapes.area(seat, "lg-last", 1.22)));
    this.over.replaceChildren(...(last ? this.shapes.traces(position, last) : []));
    if (this.pictureParts.isBoardless && !position.isPreview) this.#closeIn(position);
    if (isMoving && last && !isCalm()) animate(this, last.before, deedsOf(last.before, last.before.move, position));
  }

  #fill(slot, pile, die) {
    const key = JSON.stringify(pile ?? die) ?? "", old = this.#drawn.get(slot);
    if (old?.key === key) return;
    old?.group?.remove();
    old?.cover?.remove();
    const group = die ? this.shapes.die(die) : pile && this.shapes.pile(slot, pile);
    const cover = pile && this.shapes.cover(slot, pile.at(-1));
    // What fills whole cells lies under the marks of legal moves.
    const layer = pile && this.pictureParts.pieces[pile[0].what].isTile ? this.covers : this.pieces;
    if (group) layer.append(furnish(group, { "data-held": this.pictureParts.seats[slot].held }));
    if (cover) this.covers.append(cover);
    this.#drawn.set(slot, { key, group, cover });
    this.sites.describe(slot, die ? `${die.pips}${die.used ? ", used" : ""}` : pileName(this.game, pile));
  }

  // The top piece of a slot, brought in front of the others. The badges come last, and it just before them.
  topOf(slot) {
    const { group } = this.#drawn.get(slot);
    return group?.parentNode.appendChild(group).lastChild.previousSibling;
  }

  suggest(slots) {
    const { seats } = this.pictureParts, ring = (slot) => this.shapes.placed(seats[slot], svg("circle", { r: 25 }));
    const arrow = slots.length === 2 && this.shapes.arrow(...slots);
    this.over.replaceChildren(svg("g", { class: "lg-hint" }, slots.map(ring), arrow));
  }
}
