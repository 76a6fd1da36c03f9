def show(headings, rows):
    """Prints a table as Markdown, as docs/speed.md has it."""
    cells = [[f"{x:,.1f}" if isinstance(x, float) else str(x) for x in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(headings, *cells, strict=True)]
    for row in (headings, ["-" * width for width in widths], *cells):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print(flush=True)
