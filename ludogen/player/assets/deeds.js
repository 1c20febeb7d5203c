// What a move did, read from the positions before and after it. So it serves any game.

// Each deed has a `verb`, a `piece` (its kind and owner), a `count`, and the slots `from` and `to` where it has them.
// The first is the mover's own doing, and the rest follow from it.
function deedsOf(before, move, after) {
  const slots = before.slotsOf(move, after), { gone, come } = turnover(before, after);
  const take = (list, test) => {
    const at = list.findIndex(test);
    return at < 0 ? undefined : list.splice(at, 1)[0];
  };
  const at = (slot) => (each) => each.slot === slot;
  if (slots.length === 1 && gone.some((each) => each.isSeed)) return sowing(before, after, slots[0], gone, come);
  const [from, to] = [slots[0], slots.at(-1)], isOwn = (each) => each.owner === before.mover;
  const left = take(gone, (each) => at(from)(each) && isOwn(each)) ?? take(gone, at(from));
  const arrived = take(come, (each) => at(to)(each) && isAlike(each, left)) ?? take(come, at(to));
  const deeds = ownDeeds(before, from, to, left, arrived), { seats } = before.game.pictureParts;
  const gap = (a, b) => Math.hypot(seats[a.slot].x - seats[b.slot].x, seats[a.slot].y - seats[b.slot].y);
  for (const piece of gone) {
    const twin = come.filter((each) => isAlike(each, piece)).sort((a, b) => gap(a, piece) - gap(b, piece))[0];
    const heir = take(come, (each) => each === twin) ?? take(come, at(piece.slot));
    const verb = heir ? changeOf(before, piece, heir) : isOwn(piece) ? "lost" : "captured";
    deeds.push({ verb, piece, count: piece.count, from: piece.slot, to: heir?.slot, heir });
  }
  return [...deeds, ...come.map((piece) => ({ verb: "added", piece, count: piece.count, to: piece.slot }))];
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

function ownDeeds(before, from, to, left, arrived) {
  const deed = (verb, piece, more) => ({ verb, piece, count: piece.count, from, to, isOwn: true, ...more });
  if (!left) return arrived ? [deed("placed", arrived, { from: undefined })] : [];
  const isRacer = before.game.pictureParts.routes.length > 0 && left.owner === before.mover;
  if (!arrived) return [deed(isRacer ? "bore off" : from === to ? "removed" : "moved", left, { to: undefined })];
  if (from === to) return [deed(changeOf(before, left, arrived), left, { heir: arrived })];
  const verb = before.isHeld(from) ? "placed" : before.isHeld(to) ? (isRacer ? "bore off" : "removed") : "moved";
  const crowning = isAlike(left, arrived) ? [] : [deed("promoted", left, { heir: arrived, from: to, isOwn: false })];
  return [deed(verb, left), ...crowning];
}

function changeOf(before, piece, heir) {
  if (piece.slot === heir.slot) return piece.owner === heir.owner ? "promoted" : "turned";
  return before.isHeld(heir.slot) ? "sent back" : "shifted";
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
