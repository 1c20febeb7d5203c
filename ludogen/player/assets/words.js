// Positions and moves in words. What a move does is read from the position after it, never from its rule.

const listed = (items) => new Intl.ListFormat("en-GB").format(items);
const playerName = (player) => `Player ${player}`;
const siteName = (game, slot) => game.pictureParts.seats[slot].name;

function pieceName(game, piece) {
  const { kind, isSeed, sides } = game.pictureParts.pieces[piece.what];
  if (isSeed) return piece.count === 1 ? "1 seed" : `${piece.count} seeds`;
  const player = ownerOf(game, piece);
  const whose = player >= 1 && player <= game.machine.players ? `${playerName(player)}'s ` : "";
  const marks = ["state", "rotation", "value"]
    .filter((mark) => piece[mark] > 0 && !(mark === "state" && piece.state in sides))
    .map((mark) => `${mark} ${piece[mark]}`);
  return `${whose}${kind}${piece.count > 1 ? ` ×${piece.count}` : ""}${marks.length ? ` (${marks.join(", ")})` : ""}`;
}

function pileName(game, pile) {
  if (!pile) return "empty";
  if (pile.length === 1) return pieceName(game, pile[0]);
  const runs = [];
  for (const piece of pile) {
    const last = runs.at(-1);
    if (last && last.what === piece.what && last.state === piece.state) last.count += piece.count;
    else runs.push({ ...piece });
  }
  return runs.reverse().map((run) => pieceName(game, run)).join(" on ");
}

// For the list of moves.
function moveName(before, move, after) {
  if (isSealed(before, after)) return "chooses in secret";
  const { game } = before, slots = before.slotsOf(move, after);
  let name = slots.map((slot) => (before.isHeld(slot) ? "hand" : siteName(game, slot))).join(" → ");
  if (slots.length === 1) {
    const [old, now] = [before, after].map((position) => position.piles.get(slots[0]));
    const [was, is] = [old, now].map((pile) => pile && game.pictureParts.pieces[pile.at(-1).what]);
    if (was && !was.isSeed && total(now) < total(old)) name = `removes ${name}`;
    else if (was && is && was.kind !== is.kind && !is.isSeed) name = `${name} becomes ${is.kind}`;
  }
  name ||= move.pass ? "pass" : move.swap ? "swap" : listed(before.moveNames(after)) || `choice ${move.choice + 1}`;
  const pips = roll(before);
  return before.rolled ? `rolls ${pips.length > 2 ? sum(pips) : pips.join(", ")}: ${name}` : name;
}

const roll = (position) => position.dice.map((die) => die.pips);

function rollInWords(position) {
  const pips = roll(position);
  if (!position.rolled) return "";
  return pips.length > 2 ? `Rolled ${pips.join(" + ")} = ${sum(pips)}. ` : `Rolled ${pips.join(" and ")}. `;
}

// In a round of simultaneous moves, only the last choice counts as a ply.
const isSealed = (before, after) => after.plies === before.plies && !after.over;

function effects(before, after) {
  const { game } = before, found = before.moveNames(after).map((text) => ({ text }));
  for (const slot of before.changes(after)) {
    const pile = after.piles.get(slot), name = siteName(game, slot);
    found.push({ slot, text: pile ? `${pileName(game, pile)} at ${name}` : `clears ${name}` });
  }
  for (const [field, noun] of [["scores", "score"], ["amounts", "stake"]]) {
    after.field(field).forEach((amount, player) => {
      if (amount !== before.field(field)[player]) found.push({ text: `${playerName(player)}'s ${noun} ${amount}` });
    });
  }
  const spent = after.field("usablePips");
  before.dice.forEach((die, number) => {
    if (!die.used && die.pips && !spent[number]) found.push({ text: `uses the ${die.pips}` });
  });
  found.push({ text: after.over ? "ends the game" : `${playerName(after.mover)} moves next` });
  return found;
}

// For each of several outcomes, the effects that it does not share with all the others.
function contrasts(before, outcomes) {
  const all = outcomes.map((outcome) => effects(before, outcome));
  const isCommon = ({ text }) => all.length > 1 && all.every((others) => others.some((other) => other.text === text));
  return all.map((own) => own.filter((effect) => !isCommon(effect)));
}

// A rule speaks to whoever made the last move.
function reason(position, lastMover) {
  const rule = position.game.endings[position.ending];
  return lastMover && /\byour?\b/i.test(rule) ? `${playerName(lastMover)} moved last. ${rule}` : rule;
}

function verdict(position) {
  const { players } = position.game.machine, ranks = [...position.field("ranks").slice(1, players + 1)];
  if (players === 1) return ranks[0] === 2 ? "You win" : "You lose";
  const best = Math.min(...ranks), winners = ranks.flatMap((rank, at) => (rank === best ? [playerName(at + 1)] : []));
  return winners.length === players ? "A draw" : `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}`;
}
