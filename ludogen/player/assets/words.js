// Positions and moves in words. What a move does is read from the position after it, never from its rule.

const playerName = (player) => `Player ${player}`;

function siteName({ pictureParts: { seats, stores } }, slot, reader = null) {
  return slot in stores ? `${ofThem(stores[slot], reader)} store` : seats[slot].name;
}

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

function notation(before, move, after) {
  const sites = before.slotsOf(move, after).map((slot) => (before.isHeld(slot) ? "hand" : before.game.pictureParts.seats[slot].name));
  return sites.join(" → ") || (move.pass ? "pass" : move.swap ? "swap" : listed(before.moveNames(after)) || `choice ${move.choice + 1}`);
}

// For the list of moves.
function moveName(before, after) {
  if (isSealed(before, after)) return "chooses in secret";
  const own = deedsOf(before, before.move, after).find(({ isOwn }) => isOwn), sites = notation(before, before.move, after);
  const names = { removed: `removes ${sites}`, "bore off": `bears off ${sites}`, promoted: `${sites} becomes ${own?.heir?.kind}` };
  return `${before.rolled ? `rolls ${thrown(before)}: ` : ""}${names[own?.verb] ?? sites}`;
}

const roll = (position) => position.dice.map((die) => die.pips);
const thrown = (position, pips = roll(position)) => (pips.length > 2 ? sum(pips) : pips.join(" and "));

function rollInWords(position) {
  const pips = roll(position);
  return position.rolled ? `Rolled ${pips.length > 2 ? `${pips.join(" + ")} = ` : ""}${thrown(position)}. ` : "";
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
