// Takes one game out of a report, as a page of its own or on paper.

function pageOf(player, rules, leaves) {
  const asData = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");
  const parts = {
    name: html("p", {}, player.name).innerHTML,
    rules,
    game: asData(player),
    options: asData({ leaves }),
    library: document.querySelector("script:not([type])").textContent,
  };
  return readData("page").replace(/@(name|rules|game|options|library)@/g, (_, part) => parts[part]);
}

function sharingButtons(player, { rules, leaves }) {
  if (!player || !rules) return [];
  const save = () => saveFile(`${fileStem(player.name)}.html`, pageOf(player, rules, leaves));
  return [button("↓ Save as a page", save, { class: "button" }), leaves && printButton(player.name, rules, leaves)];
}
