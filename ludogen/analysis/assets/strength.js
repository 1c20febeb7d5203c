// Who wins as the players get stronger, and what each step of thought gains.

const OUTCOMES = { first: "first seat wins", drawn: "drawn", unfinished: "unfinished", second: "second seat wins" };

function seatsPanel(findings) {
  const line = (each) => {
    const parts = Object.keys(OUTCOMES).filter((name) => each[name]).map((name) =>
      html("span", { class: name, style: `flex:${each[name]}`, title: `${OUTCOMES[name]}: ${each[name]}` }, each[name] / each.games > 0.12 && percent(each[name] / each.games)));
    return row(term(each.agent, counted(each.games, "game")), span("shares", parts), term(percent(each.advantage.value), between95(each.advantage)));
  };
  return study(findings, "strength", "seats", "Who wins, as strength grows", ({ player, seats }) => [
    note(`After random play, each row is ${player} against itself, and has about four times the thought of the last.`),
    legend(...Object.entries(OUTCOMES).map(([name, words]) => [span(`key ${name}`), words])),
    table("seats", ["Player", "Results", "First seat's points"], seats.map(line)),
  ]);
}

function ladderPanel(findings) {
  return study(findings, "strength", "ladder", "The ladder", ({ ladder }) => {
    const top = Math.max(...ladder.map(({ rating }) => rating.value), 1);
    const rung = ({ agent, score, rating }) =>
      row(agent, term(percent(score.value), between95(score)), bar(rating.value / top), term(whole(Math.round(rating.value)), between95(rating, Math.round)));
    return [
      note("Each player meets the one before it, and the first meets a random player. A deep game goes on rewarding more thought."),
      table("ladder", ["Player", "Its points", "", "Elo above random"], ladder.map(rung)),
    ];
  });
}
