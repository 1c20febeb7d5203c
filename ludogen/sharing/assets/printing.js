// The print-and-play sheet. It stands in for the whole page while that is being printed.

// The markup is from ludogen.sharing, which has escaped its text.
async function printSheet(name, rules, leaves) {
  document.getElementById("sheet")?.remove();
  const sheet = Object.assign(html("div", { id: "sheet", class: "prose" }), { innerHTML: rules + leaves });
  sheet.prepend(html("h1", {}, name));
  document.body.append(sheet);
  await Promise.all([...sheet.querySelectorAll("img")].map((picture) => picture.decode()));
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

const printButton = (name, rules, leaves) =>
  button("Print and play", () => printSheet(name, rules, leaves), { class: "button", title: "The rules, the board and the pieces, on paper or as a PDF" });
