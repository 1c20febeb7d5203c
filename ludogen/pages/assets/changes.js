// How one game's rules differ from another's. `labelOf` may say how a change came about.

function changeList(changes, labelOf = () => null) {
  const shown = (part, marked) => div(null, part.english && prose(part.english), snippet(part.code, marked));
  const side = (label, name, part, marked) => part && div(`side ${name}`, span("when", label), shown(part, marked));
  const item = (change, { section, joint, marks, old, new: now } = change) =>
    html(
      "li",
      {},
      html("h3", {}, section, labelOf(change)),
      side(old ? "Now" : joint ? capital(joint) : "Added", "now", now, marks),
      side(now ? "Was" : "Gone", "was", old),
    );
  return html("ul", { class: "changes" }, changes.map((change) => item(change)));
}
