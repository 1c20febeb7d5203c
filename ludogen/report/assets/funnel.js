// Where the offspring were turned down, and which operators made those that were not.

function funnel() {
  let left = BRED;
  const remaining = (name, words) => level(name, words, bar(left / BRED), html("b", {}, whole(left)));
  const steps = [remaining("", "Bred")];
  for (const [at, { test, reasons }] of RUN.funnel.entries()) {
    const losses = reasons.map(([reason, count, meaning]) => {
      left -= count;
      const loss = bar(count / BRED, "loss", left / BRED);
      return level("reason", term(capital(reason), meaning), loss, `−${whole(count)}`);
    });
    const isLast = at === RUN.funnel.length - 1;
    if (losses.length || isLast)
      steps.push(...losses, remaining(isLast ? "last" : "", isLast ? "Written" : `Left after ${test.toLowerCase()}`));
  }
  const words = "Cheap tests come first, and a game stops at the first that it fails.";
  const totals = [...Map.groupBy(RUN.funnel.flatMap(({ reasons }) => reasons), ([reason]) => reason)]
    .map(([reason, counts]) => [reason, counts.reduce((all, [, count]) => all + count, 0)])
    .sort((a, b) => b[1] - a[1]);
  const line = ([reason, count]) => level("reason", capital(reason), bar(count / totals[0][1], "loss"), whole(count));
  const overall = totals.length > 0 && html("div", { id: "totals" }, html("h3", {}, "In all, by reason"), totals.map(line));
  return panel("funnel", "Why offspring were turned down", note(words), steps, overall);
}

function operators() {
  const most = Math.max(...RUN.operators.map(({ share }) => share[0]), 0.01) * 1.4,
    place = (share) => `${100 * Math.min(share / most, 1)}%`;
  const rows = RUN.operators.map(({ name, meaning, isOwn, badOutput, bred, written, share: [share, low, high] }) => {
    const rate = furnish(bar(share / most), {}, [
      html("i", { class: high > most && "open", style: `left:${place(low)};right:calc(100% - ${place(high)})` }),
    ]);
    const own = isOwn && `a plug-in, with ${counted(badOutput, "bad output")}`;
    return row(
      term(titled(name), [meaning, own].filter(Boolean).join("; ")),
      whole(bred),
      html("b", {}, whole(written)),
      html("span", { class: "rate", title: `${percent(low)} to ${percent(high)}` }, percent(share), rate),
    );
  });
  const words = "An offspring counts for each operator that had a part in it. The thin lines are 95% intervals.";
  return panel(
    "operators",
    "Which operators made the new games",
    note(words),
    table("operators", ["Operator", "Bred", "Written", "Success"], rows),
  );
}
