"""Maps: stored once, drawn as SVG."""
