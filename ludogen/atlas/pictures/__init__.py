"""The atlas as SVG. The same pictures are saved as files and put in the page."""
