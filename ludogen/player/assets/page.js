Ludogen.mount(document.getElementById("player"), readData("game"), readData("options"));
