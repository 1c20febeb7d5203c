// How the run went.

function fitnessOverTime() {
  const written = having("written"),
    seeds = SEEDS.filter((seed) => seed.fitness),
    time = (number) => number - SEEDS.length + 1;
  const paint = (x, y) => {
    let best = 0,
      steps = "";
    for (const { number, fitness } of written) {
      if (fitness > best) steps += steps ? `H${x(time(number))}V${y(fitness)}` : `M${x(time(number))} ${y(fitness)}`;
      best = Math.max(best, fitness);
    }
    const specks = RUN.specks.map(([number, fitness]) => `M${x(time(number)) - 2.5} ${y(fitness) - 2.5}l5 5m0-5l-5 5`);
    const place = (game, form, at) =>
      point(game, form, game.status, x(at), y(game.fitness), `fitness ${figure("fitness", game.fitness)}`);
    return [
      svg("path", { class: "mark speck", d: specks.join("") }),
      svg("path", { class: "mark best", d: steps && `${steps}H${x(BRED)}` }),
      seeds.map((seed) => place(seed, "square", 0)),
      written.map((game) => place(game, "dot", time(game.number))),
    ];
  };
  const across = { title: "Offspring, in the order bred", range: [-0.015 * BRED, BRED], isWhole: true };
  const key = legend(
    [swatch("dot", "written"), "written"],
    [swatch("line", "best"), "best so far"],
    [swatch("square", "seed"), "seed"],
    [swatch("cross", "speck"), "played by agents, and turned down"],
  );
  const words =
    "A game that misses a limit has its fitness marked down. Crosses among the best are known games in another guise.";
  const plot = chart("Fitness over time", 340, across, { title: "Fitness", range: [0, 1] }, paint);
  return panel("history", "Fitness over time", note(words), key, plot);
}

class SearchPage {
  tab = "search";
  title = "The search";

  constructor() {
    const { search } = RUN,
      stat = (count, words) => [html("b", {}, whole(count)), words];
    const stats = [
      stat(SEEDS.length, "seed games"),
      stat(BRED, "offspring bred"),
      stat(RUN.evaluated, "judged"),
      stat(WRITTEN.length, "written"),
    ];
    if (search.elites) stats.push(stat(search.elites.length, "kinds on the map"));
    const about = `Algorithm ${search.algorithm}, random seed ${RUN.seed}, ludogen ${RUN.version}. A point or a chip opens its game, and the arrow keys move among them.`;
    const kept = () => (search.elites ? eliteMap(search) : tradeOffs(search));
    const charts = BRED
      ? [fitnessOverTime(), kept(), div("pair", funnel(), operators())]
      : note("There are no offspring to chart yet.");
    this.element = div("stack", intro("The search", about), items("stats", stats), charts);
  }
}
