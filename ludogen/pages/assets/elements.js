// The words and elements that every page is made of.

const spaced = (name) => name.replaceAll("_", " ");
const titled = (name) => capital(spaced(name));
const whole = (number) => number.toLocaleString("en-GB");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
const between = (parts, joint) => parts.flatMap((part, at) => (at ? [joint, part] : [part]));

const div = (name, ...content) => html("div", { class: name }, content);
const span = (name, ...content) => html("span", { class: name }, content);
const paragraph = (...text) => html("p", {}, text);
const note = (...text) => html("p", { class: "note" }, text);
const term = (name, meaning) => [name, html("small", {}, meaning)];
const panel = (id, title, ...content) => html("section", { class: "panel", id }, html("h2", {}, title), content);
const scroller = (label, content) =>
  html("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, content);

// An element for each entry, less those that are false or empty.
const eachIn = (tag, entries) => entries.filter(Boolean).map((entry) => html(tag, {}, entry));
const intro = (title, ...lines) => div("intro", html("h1", { tabindex: -1 }, title), eachIn("p", lines));
const items = (name, entries) => html("ul", { class: name }, eachIn("li", entries));
const legend = (...entries) => items("legend", entries);

function table(name, headings, rows) {
  const head = headings.map((words) => html("th", { scope: "col" }, words));
  return html("table", { class: name }, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
}

const row = (head, ...cells) =>
  html("tr", {}, html("th", { scope: "row" }, head), cells.map((cell) => html("td", {}, cell)));

const field = (label, control, name = "") => html("label", { class: `field ${name}` }, html("span", {}, label), control);
const tick = (box, words) => html("label", { class: "tick" }, box, words);

// `options` holds [value, words].
function menu(label, options, chosen, change, name = null) {
  const choices = options.map(([value, words]) => html("option", { value }, words));
  const select = html("select", { name, change: () => change(select.value) }, choices);
  select.value = chosen;
  return field(label, select);
}

// Underlines the link in the page's header that leads to this view.
function markTab(view) {
  for (const tab of document.querySelectorAll(".bar nav a"))
    tab.setAttribute("aria-current", tab.hash.split("?")[0] === `#${view}` ? "page" : "false");
}
