"""Drawing a chart as SVG, in joined strings: templates would take a hundred times as long."""
