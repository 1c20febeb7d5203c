// Reading a position's bytes, as engine/state.py does.

const ARRAYS = { B: Uint8Array, b: Int8Array, H: Uint16Array, h: Int16Array, i: Int32Array };
const entries = (bytes, [offset, format, length]) => new ARRAYS[format](bytes.buffer, offset, length);

// The fields that grow follow the fixed block, each as long as the block says.
function grownEntries({ blockSize, growing }, bytes, [, format, number]) {
  const sizes = growing.map(([length, entrySize]) => entries(bytes, [length, "i", 1])[0] * entrySize);
  const start = blockSize + sum(sizes.slice(0, number));
  return new ARRAYS[format](bytes.slice(start, start + sizes[number]).buffer);
}

class Position {
  #piles = null;

  constructor(game, { position, moves = [], rolled = false, remarks = 0 }) {
    Object.assign(this, { game, bytes: position, moves, rolled, remarks });
    [this.plies, this.ending, this.mover] = ["plies", "ending", "mover"].map((name) => this.field(name)[0]);
    this.over = this.ending >= 0;
  }

  // Empty if the game does not use it.
  field(name, bytes = this.bytes) {
    const { machine } = this.game, place = machine.fields[name] ?? [0, "B", 0];
    return place[0] === null ? grownEntries(machine, bytes, place) : entries(bytes, place);
  }

  // Words for what the move to another position did that shows on no site, such as a vote.
  moveNames(after) {
    const isDone = ({ place, index, value }) => {
      const [old, now] = [this, after].map(({ bytes }) => entries(bytes, place)[index]);
      return value === null ? now > old : now === value;
    };
    return this.game.machine.moveNames.filter(isDone).map((moveName) => moveName.words);
  }

  get players() {
    return Array.from({ length: this.game.machine.players }, (_, at) => at + 1);
  }

  // The first of this kind that applies. ludemes.commentary has the kinds.
  remark(kind) {
    return this.game.remarks.find((remark, bit) => remark.kind === kind && this.remarks & (1 << bit));
  }

  seatOf(player) {
    return this.field("seats")[player];
  }

  // A map from each slot that holds anything to its pieces, from the bottom up.
  get piles() {
    return (this.#piles ??= new Map(this.#readPiles()));
  }

  *#readPiles() {
    const read = (...names) => names.map((name) => this.field(name));
    const [whats, counts, tops, below] = read("what", "count", "top", "below");
    const parts = tops.length
      ? read("stackedWhat", "stackedState", "stackedRotation", "stackedValue")
      : read("what", "state", "rotation", "value");
    const piece = (at, count) => {
      const [what, state, rotation, value] = parts.map((part) => part[at] ?? 0);
      return { what, count, state, rotation, value };
    };
    const dice = new Set(this.game.machine.dice.map((die) => die.slot));
    for (const slot of Object.keys(this.game.pictureParts.seats).map(Number)) {
      if (dice.has(slot) || !(whats[slot] || counts[slot])) continue;
      const pile = tops.length ? [] : [piece(slot, Math.max(counts[slot] ?? 1, 1))];
      for (let node = tops[slot]; node; node = below[node]) pile.unshift(piece(node, 1));
      if (pile.length) yield [slot, pile];
    }
  }

  isHeld(slot) {
    return this.game.pictureParts.seats[slot]?.held ?? false;
  }

  // How many pieces each owner has on the board.
  get holdings() {
    const counts = [];
    for (const [slot, pile] of this.piles) {
      for (const piece of this.isHeld(slot) ? [] : pile) {
        const owner = ownerOf(this.game, piece);
        counts[owner] = (counts[owner] ?? 0) + piece.count;
      }
    }
    return counts;
  }

  // As the mover sees them.
  get dice() {
    const [pending, states, usable] = ["pendingFaces", "state", "usablePips"].map((name) => this.field(name));
    return this.game.machine.dice.map(({ slot, faces }, number) => {
      const pips = faces[this.rolled ? pending[number] : states[slot]] ?? faces[0];
      return { slot, pips, used: !this.rolled && pips > 0 && !usable[number] };
    });
  }

  // The slots that hold something else in another position.
  changes(other) {
    const text = (position, slot) => JSON.stringify(position.piles.get(slot));
    const slots = new Set([...this.piles.keys(), ...other.piles.keys()]);
    return [...slots].filter((slot) => text(this, slot) !== text(other, slot));
  }

  // The same for two positions that differ at most in which of some equal dice has been used.
  get signature() {
    const copy = this.bytes.slice();
    this.field("usablePips", copy).sort();
    return copy.join();
  }

  // The one or two slots that are clicked to make a move. Its record numbers its sites but does not give
  // their kind, so where there are several kinds, the position that it leads to tells which is meant.
  slotsOf(move, outcome) {
    if (move.pass || move.swap) return [];
    const { kinds, seats } = this.game.pictureParts;
    const changed = outcome && kinds.length > 1 ? this.changes(outcome) : [];
    const slotOf = (site) => {
      const others = kinds.slice(1).filter(([, size]) => site < size).map(([first]) => first + site);
      const slots = [...(site < kinds[0][1] || this.isHeld(site) ? [site] : []), ...others];
      return slots.find((slot) => changed.includes(slot)) ?? slots[0];
    };
    const sites = [move.source, move.target].filter((site) => site !== null);
    return [...new Set(sites.map(slotOf))].filter((slot) => slot in seats);
  }
}

// A piece that flips belongs to the side that it shows.
function ownerOf(game, { what, state }) {
  const { owner, sides } = game.pictureParts.pieces[what];
  return state in sides ? state : owner;
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const total = (pile = []) => sum(pile.map((piece) => piece.count));
