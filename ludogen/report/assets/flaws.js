// The attacks that broke a game.

const SEATS = ["either seat", "the first seat", "the second seat"];

function flawPanel(game, { flaws = [] }) {
  const entry = ({ kind, seat, strategy, evidence, score: [value, low, high, games], replay }) => {
    const spread = games > 0 ? ` (${percent(low)} to ${percent(high)}, ${counted(games, "game")})` : "";
    const command = replay && `ludogen play FILE --seed ${replay.seed} --replay ${replay.choices.join(",")}`;
    return [
      html("h3", {}, `${capital(kind)}, for ${SEATS[seat]}`),
      paragraph(strategy),
      note(`${evidence} Its score is ${percent(value)}${spread}.`),
      replay && !game.isPlayable && note("To watch it, download the game and run ", html("code", {}, command)),
    ];
  };
  return flaws.length > 0 && panel("flaws", "What breaks it", flaws.map(entry));
}
