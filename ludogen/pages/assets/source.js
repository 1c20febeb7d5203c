// Ludii text, highlighted. Every token is a text node.

const TOKEN =
  /(?<comment>\/\/.*)|(?<text>"(?:\\"|[^"])*")|(?<=\()(?<head>[^\s(){}"]+)|(?<label>\w+:)|(?<number>-?\d[\d.]*)(?![^\s(){}])|(?<bracket>[(){}])|[^\s(){}"]+|[^]/g;

function highlighted(text) {
  const parts = new DocumentFragment();
  for (const found of text.matchAll(TOKEN)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name]);
    parts.append(kind ? html("span", { class: `lud-${kind}` }, found[0]) : found[0]);
  }
  parts.normalize();
  return parts;
}

// `marked` are pieces of the text, in order, to be underlined.
function snippet(text, marked = []) {
  const code = html("code");
  for (const piece of marked.filter((each) => each !== text)) {
    const at = text.indexOf(piece);
    if (at < 0) continue;
    code.append(highlighted(text.slice(0, at)), html("mark", {}, highlighted(piece)));
    text = text.slice(at + piece.length);
  }
  code.append(highlighted(text));
  return code;
}

function download(game, text) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  const file = `${fileStem(game.name)}.lud`;
  return html("a", { class: "button", href, download: file }, "↓ Download .lud");
}

function source(game, { lud, faults }) {
  const content = lud
    ? [download(game, lud), scroller("The .lud text", html("pre", {}, highlighted(lud)))]
    : note(`The text could not be written: ${faults.lud}.`);
  return panel("source", "In Ludii's language", content);
}
