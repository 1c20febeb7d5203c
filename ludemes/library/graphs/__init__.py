"""Questions from graph theory: how cells, edges and vertices touch, and the shapes that marked edges make."""
