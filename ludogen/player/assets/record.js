// A game as it is saved. Each move has its sites as well as its place among the legal moves, whose order may change.

const RECORD_FORMAT = "ludogen game record 1", LARGEST_RECORD_BYTES = 1_000_000;

// As `move_name` in engine/notation.py gives it. Saved games hold this, so it must not change.
function recordedName(before, move, after) {
  if (move.pass || move.swap) return move.pass ? "pass" : "swap";
  const sites = before.slotsOf(move, after).map((slot) => before.game.machine.slotNames[slot]);
  return [...new Set(sites.length ? sites : before.moveNames(after).map((name) => name.replaceAll(" ", "-")))].join("-") || "go";
}

function recordOf(name, seed, line) {
  const moves = line.slice(1).map((after, ply) => [recordedName(line[ply], line[ply].move, after), line[ply].move.choice]);
  return { format: RECORD_FORMAT, game: name, seed: String(seed), moves };
}

function checkedRecord(record, name) {
  if (record?.format !== RECORD_FORMAT) throw new Error("it is not a record that Save has written");
  if (record.game !== name) throw new Error(`it is a game of ${record.game}`);
  const isMove = (move) => Array.isArray(move) && typeof move[0] === "string";
  if (!/^-?\d{1,20}$/.test(record.seed) || !Array.isArray(record.moves) || !record.moves.every(isMove))
    throw new Error("its seed or its moves are damaged");
  return record;
}

// The positions of a record. `step(call, ...given)` asks the game's machine for one.
async function lineOf(record, step) {
  const line = [await step("start", BigInt(record.seed))];
  for (const [name, choice] of record.moves) {
    const before = line.at(-1), likeliest = before.moves.toSorted((a, b) => (b.choice === choice) - (a.choice === choice));
    for (const move of likeliest) {
      const after = await step("play", before.bytes, move.choice);
      if (recordedName(before, move, after) !== name) continue;
      before.move = move;
      line.push(after);
      break;
    }
    if (line.at(-1) === before) throw new Error(`its move ${line.length}, ${name}, is not legal here`);
  }
  return line;
}
