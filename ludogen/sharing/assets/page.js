const game = readData("game"), options = readData("options"), rules = document.querySelector("#rules .prose");
Ludogen.mount(document.getElementById("player"), game, options);
if (options.leaves) rules.after(printButton(game.name, rules.innerHTML, options.leaves));
