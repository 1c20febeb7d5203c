// What the charts share: axes, marks whose shapes differ as well as their colours, and keys for moving among links.

const SHAPES = {
  dot: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  square: "M-4-4h8v8h-8z",
  diamond: "M0-7.5l7.5 7.5-7.5 7.5-7.5-7.5z",
  triangle: "M0-5.5l5.5 9.5h-11z",
  cross: "M-3-3l6 6m0-6l-6 6",
  line: "M-9 0h18",
};
const mark = (form, name, x = 0, y = 0) =>
  svg("path", { class: `mark ${name}`, d: SHAPES[form], transform: `translate(${x} ${y})` });
const swatch = (form, name) =>
  svg("svg", { class: "swatch", viewBox: "-9 -9 18 18", "aria-hidden": "true" }, mark(form, name));
const legend = (...entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.filter(Boolean).map((entry) => html("li", {}, entry)),
  );

function ticks(low, high, most) {
  const rough = (high - low) / most,
    power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough),
    found = [];
  for (let at = Math.ceil(low / step - 1e-9); at * step <= high + 1e-9; at++)
    found.push(Number((at * step).toPrecision(10)));
  return found;
}

function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity),
    high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const margin = (high - low) * 0.05 || Math.abs(high) * 0.1 || 1;
  return values.length ? [low - margin, high + margin] : [0, 1];
}

// Each axis has a `range` and a `title`. `paint(x, y)` gives the marks, and is called again whenever the width changes.
function chart(label, height, across, up, paint) {
  const frame = html("div", { class: "chart", style: `height:${height}px` });
  let drawn = 0;
  const draw = (width) => {
    const [left, right, top, bottom] = [up.title ? 52 : 34, width - 14, 10, height - 40];
    const scale =
      ([low, high], from, to) =>
      (value) =>
        from + ((value - low) / (high - low)) * (to - from);
    const x = scale(across.range, left, right),
      y = scale(up.range, bottom, top);
    const stops = (axis, most) => ticks(...axis.range, most).filter((tick) => !axis.isWhole || Number.isInteger(tick));
    const axes = svg(
      "g",
      { class: "axes", "aria-hidden": "true" },
      stops(up, height / 55).flatMap((tick) => [
        svg("path", { d: `M${left} ${y(tick)}H${right}` }),
        svg("text", { x: left - 7, y: y(tick) + 4, "text-anchor": "end" }, whole(tick)),
      ]),
      stops(across, Math.max(width / 90, 2)).map((tick) => svg("text", { x: x(tick), y: bottom + 17 }, whole(tick))),
      svg("text", { class: "title", x: (left + right) / 2, y: height - 4 }, across.title),
      up.title &&
        svg("text", { class: "title", transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }, up.title),
    );
    frame.replaceChildren(rove(svg("svg", { width, height, role: "group", "aria-label": label }, axes, paint(x, y))));
  };
  new ResizeObserver(
    ([
      {
        contentRect: { width },
      },
    ]) => width && width !== drawn && draw((drawn = width)),
  ).observe(frame);
  return frame;
}

function point(game, form, name, x, y, words) {
  const attributes = { href: addressOf(game), "data-game": game.number, "aria-label": `${game.name}: ${words}` };
  return svg("a", attributes, svg("circle", { class: "reach", cx: x, cy: y, r: 8 }), mark(form, name, x, y));
}

// Its links share one tab stop, and the arrow keys go from each to the next.
function rove(element) {
  const links = [...element.querySelectorAll("a")];
  links.forEach((each, at) => each.setAttribute("tabindex", at ? -1 : 0));
  element.addEventListener("keydown", (event) => {
    const at = links.indexOf(event.target);
    const next =
      links[
        { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: links.length - 1 }[
          event.key
        ]
      ];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    links.forEach((each) => each.setAttribute("tabindex", each === next ? 0 : -1));
    next.focus();
  });
  return element;
}

const bar = (share, name = "") =>
  html("span", { class: `track ${name}`, "aria-hidden": "true" }, html("span", { style: `width:${100 * share}%` }));
const table = (name, headings, rows) =>
  html(
    "table",
    { class: name },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        headings.map((words) => html("th", { scope: "col" }, words)),
      ),
    ),
    html("tbody", {}, rows),
  );
const row = (head, ...cells) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, head),
    cells.map((cell) => html("td", {}, cell)),
  );
const term = (name, meaning) => [name, html("small", {}, meaning)];
