// What a move did, read from the positions before and after it. So it serves any game.

// Each deed has a `verb`, a `piece` (its kind and owner), a `count`, and the slots `from` and `to` where it has them.
// The first is the mover's own doing, and the rest follow from it.
function deedsOf(before, move, after) {
  const slots = before.slotsOf(move, after), { gone, come } = turnover(before, after);
  if (slots.length === 1 && gone.some((each) => each.isSeed)) return sowing(before, after, slots[0], gone, come);
  const deeds = ownDeeds(before, slots[0], slots.at(-1), gone, come), { seats } = before.game.pictureParts;
  const gap = (a, b) => Math.hypot(seats[a.slot].x - seats[b.slot].x, seats[a.slot].y - seats[b.slot].y);
  for (const piece of gone) {
    const twin = come.filter((each) => isAlike(each, piece)).sort((a, b) => gap(a, piece) - gap(b, piece))[0];
    const heir = take(come, (each) => each === twin) ?? take(come, (each) => each.slot === piece.slot);
    deeds.push({ verb: fateOf(before, piece, heir, slots.at(-1)), piece, count: piece.count, from: piece.slot, to: heir?.slot, heir });
  }
  // What comes into a hand as a piece is taken is that piece, in its captor's colour.
  const added = come.filter((piece) => !before.isHeld(piece.slot) || !isCapture(deeds));
  return [...deeds, ...added.map((piece) => ({ verb: "added", piece, count: piece.count, to: piece.slot }))];
}

function take(list, test) {
  const at = list.findIndex(test);
  return at < 0 ? undefined : list.splice(at, 1)[0];
}

const isAlike = (one, other) => one.kind === other?.kind && one.owner === other.owner;

// The pieces that have left each slot, and those that have come to it.
function turnover(before, after) {
  const { game } = before, gone = [], come = [];
  for (const slot of before.changes(after)) {
    const changes = new Map();
    for (const [position, sign] of [[before, -1], [after, 1]]) {
      for (const piece of position.piles.get(slot) ?? []) {
        const { kind, isSeed } = game.pictureParts.pieces[piece.what];
        const owner = isSeed ? 0 : ownerOf(game, piece), key = isSeed ? "" : `${owner} ${kind}`;
        const count = (changes.get(key)?.count ?? 0) + sign * piece.count;
        changes.set(key, { slot, kind: isSeed ? "seed" : kind, isSeed, owner, count });
      }
    }
    for (const each of changes.values())
      if (each.count) (each.count < 0 ? gone : come).push({ ...each, count: Math.abs(each.count) });
  }
  return { gone, come };
}

// It takes the pieces that it accounts for out of `gone` and `come`.
function ownDeeds(before, from, to, gone, come) {
  const deed = (verb, piece, more) => ({ verb, piece, count: piece.count, from, to, isOwn: true, ...more });
  const left = take(gone, (each) => each.slot === from && each.owner === before.mover) ?? take(gone, (each) => each.slot === from);
  const arriving = (test) => take(come, (each) => each.slot === to && test(each));
  const isRacer = before.game.pictureParts.routes.length > 0 && left?.owner === before.mover;
  if (!left || from === to) {
    const arrived = arriving(() => true);
    if (!arrived) return left ? [deed(isRacer ? "bore off" : "removed", left, { to: undefined })] : [];
    if (!left || (!isOwned(before, left) && left.owner !== arrived.owner)) return [deed("placed", arrived, { from: undefined })];
    return [deed(fateOf(before, left, arrived), left, { heir: arrived })];
  }
  const arrived = arriving((each) => isAlike(each, left)) ?? arriving((each) => each.owner === left.owner);
  const verb = before.isHeld(from) ? "placed" : before.isHeld(to) ? (isRacer ? "bore off" : "removed") : "moved";
  if (!arrived) {
    // It has pushed a piece like itself on, or else it has left the board.
    const isPush = before.piles.has(to) && !isRacer;
    if (isPush) gone.unshift({ ...left, slot: to, count: 1 });
    return [isPush || !isRacer ? deed(verb, left) : deed("bore off", left, { to: undefined })];
  }
  const carried = gone.filter((piece) => piece.slot === from && arriving((each) => isAlike(each, piece)));
  for (const piece of carried) take(gone, (each) => each === piece);
  const height = sum([left, ...carried].map(({ count }) => count));
  const moved = carried.length ? { ...left, kind: `stack of ${height}`, count: 1 } : left;
  const crowning = isAlike(left, arrived) ? [] : [deed("promoted", left, { heir: arrived, from: to, isOwn: false })];
  return [deed(verb, moved), ...crowning];
}

const isOwned = ({ players }, { owner }) => players.includes(owner);

// Of a piece that has left its site. `heir` is what it has become, if anything, and `target` is where the move ended.
function fateOf(before, piece, heir, target) {
  const isEnemy = isOwned(before, piece) && piece.owner !== before.mover;
  if (!heir) return isEnemy ? "captured" : isOwned(before, piece) ? "lost" : "removed";
  if (piece.slot === heir.slot) return piece.owner === heir.owner ? "promoted" : "turned";
  if (before.isHeld(heir.slot)) return "sent back";
  return isEnemy && heir.slot === target ? "captured" : "shifted";
}

// A pit that is sown and then emptied shows no change, so what is won is counted where it is kept.
function sowing(before, after, from, gone, come) {
  const seeds = (position, slot) => total(position.piles.get(slot)), { stores, routes } = before.game.pictureParts;
  const isKept = ({ slot }) => slot in stores || before.isHeld(slot), piece = gone.find((each) => each.isSeed);
  const route = routes.find((sites) => sites.includes(from)) ?? [];
  const along = (slot) => (route.indexOf(slot) - route.indexOf(from) + route.length) % (route.length || 1);
  const pits = come.map(({ slot }) => slot).sort((a, b) => !route.includes(a) - !route.includes(b) || along(a) - along(b));
  const emptied = gone.map(({ slot }) => slot).filter((slot) => slot !== from && !seeds(after, slot));
  const vanished = sum(gone.map(({ count }) => count)) - sum(come.map(({ count }) => count));
  const deeds = [{ verb: "sowed", piece, count: seeds(before, from), from, pits, isOwn: true }];
  const kept = come.filter(isKept).map(({ slot, count }) => ({ verb: "stored", piece, count, to: slot }));
  return [...deeds, ...emptied.map((slot) => ({ verb: "emptied", piece, count: seeds(before, slot), from: slot })), ...kept,
    ...(vanished > 0 ? [{ verb: "won", piece, count: vanished }] : [])];
}

const TAKING = ["captured", "sent back", "turned", "emptied", "won"];
const isCapture = (deeds) => deeds.some(({ verb }) => TAKING.includes(verb));
