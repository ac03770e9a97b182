"""Rows and cells from plain text: one line, or a grid with or without rules and labels."""

import re
from itertools import groupby

from noughts.errors import InvalidPosition
from noughts.notation.symbols import is_blank, is_mark, is_one_cell, require_known

_SEPARATORS = "|;,\t"  # The first of these that appears is the one in use.


def rows_of_grid(text: str) -> list[list[str]]:
    """Split text into rows of cells. A position with no rows marked comes back as one row."""
    text = re.sub("[│┃║¦]", "|", text)
    lines = [line for line in text.split("\n") if line]
    if any(is_blank(char) for char in text if char not in " \n") or re.search(r"[|;,\d]", text):
        lines = [line for line in lines if line.strip()]  # Spaces alone are no row here.
    if len(lines) > 1:
        return split_rows(_drop_labels(_drop_rules(lines)))
    return _split_line(lines[0]) if text.strip() or len(text) == 9 else []


def _split_line(line: str) -> list[list[str]]:
    separator = next((char for char in "/" + _SEPARATORS if char in line.strip()), None)
    if separator is None:
        if _spaces_are_blanks([line]) and len(line) == 9:
            return [list(line)]
        parts = line.split()
        if _spaces_are_blanks([line]) and len(set(map(len, parts))) > 1:
            return [list(line)]
    else:
        parts = line.split(separator)
    if len(parts) == 1:
        return [list(parts[0])]
    if separator != "/" and all(map(is_one_cell, parts)):
        return _drop_frame([parts])
    while parts and not parts[-1].strip("\t"):
        parts.pop()
    return split_rows(parts[1:] if parts and not parts[0] else parts)


def split_rows(lines: list[str]) -> list[list[str]]:
    """Split rows into cells, all in the same way: at a separator, at spaces, or by character."""
    lines = _with_single_bars(lines)
    for separator in _SEPARATORS:
        if any(separator in line.strip(" " if separator == "\t" else None) for line in lines):
            rows = [[cell.replace('"', "") for cell in line.split(separator)] for line in lines]
            if separator == "|":
                return _drop_frame(rows)
            if all(is_one_cell(cell) for row in rows for cell in row):
                rows = _drop_frame(rows)
                _require_no_spare_separators(rows)
                return rows
            lines = [line.strip().rstrip(separator) for line in lines]
            if any(separator in line for line in lines):
                return rows
    words = [line.split() for line in lines]
    even = len(set(map(len, words))) == 1
    if all(is_one_cell(word) for row in words for word in row):
        spaced = any(len(row) > 1 for row in words) and not _spaces_are_blanks(lines)
        if spaced or (even and len(words[0]) >= 3):
            return words
    if _spaces_are_blanks(lines):
        # Only a square shows that the spaces are not gaps; ragged rows get their own error.
        if len(lines[0]) == len(lines) or len(set(map(len, lines))) > 1:
            return [list(line) for line in lines]
    elif all(len(row) <= 1 for row in words):
        return [list(line.strip()) for line in lines]
    require_known(list("".join(lines)))
    raise InvalidPosition(
        "It is not clear which spaces are blanks and which are gaps: write each blank as a dot."
    )


def _with_single_bars(lines: list[str]) -> list[str]:
    """Remove the bars that part no cells, as in `| X O X |` and `| X || O |`."""
    if all(re.fullmatch(r"\s*\|[^|]{3,}\|\s*", line) for line in lines):
        return [line.strip()[1:-1] for line in lines]
    is_padded = any(re.search(r"\|[^|]{3,}\|", line) for line in lines)
    return [line.replace("||", "|") for line in lines] if is_padded else lines


def _spaces_are_blanks(lines: list[str]) -> bool:
    """A board has one kind of blank, so spaces can be it only if there is nothing but marks."""
    text = "".join(lines)
    return " " in text and all(char == " " or is_mark(char) for char in text)


def _require_no_spare_separators(rows: list[list[str]]) -> None:
    """Where a blank is nothing at all, an empty row or last column may be a spreadsheet's."""
    if len(rows) != len(rows[0]) and not (all(map(any, rows)) and any(row[-1] for row in rows)):
        raise InvalidPosition(
            "It is not clear whether the empty row or column is part of the board: "
            "remove it, or write each blank as a dot."
        )


def _drop_frame(rows: list[list[str]]) -> list[list[str]]:
    """Remove the empty column that a separator at either end of every row leaves."""
    if len(rows[0]) == len(rows) or len(set(map(len, rows))) > 1:
        return rows
    inner = [cell for row in rows for cell in row[1:-1]]
    widths = {len(cell) for cell in inner}
    blanks_are_empty = any(not cell.strip() for cell in inner)

    def is_frame(column: int) -> bool:
        edge = [row[column] for row in rows]
        if any(cell.strip() for cell in edge):
            return False
        return not blanks_are_empty or not widths & {len(cell) for cell in edge}

    left, right = is_frame(0), is_frame(-1)
    trims = [[row[a : len(row) - b] for row in rows] for a, b in ((left, right), (left, 0))]
    too_few = 9 if len(rows) == 1 else 3
    # A blank last column may have lost its padding, and then it only looks like a frame.
    squares = (trimmed for trimmed in trims if len(trimmed[0]) == len(rows))
    return next(squares, trims[0] if len(trims[0][0]) >= too_few else rows)


def _drop_rules(lines: list[str]) -> list[str]:
    """Remove the lines that are drawn between rows, and the padding around the rows."""
    dashed = [bool(re.fullmatch(r"[-_=+|: \u2500-\u257f]+", line)) for line in lines]
    dashed = [dash and bool(line.strip("| ")) for dash, line in zip(dashed, lines, strict=True)]
    others = [line for dash, line in zip(dashed, lines, strict=True) if not dash]
    has_gaps = any(re.search(r"\||\S\s+\S", line) for line in others or lines)
    alternate = len(others) >= 3 and all(dashed[1::2]) and not any(dashed[::2])

    if (
        len(lines) == 5
        and all(re.fullmatch(r"\s*---\s*", line) for line in lines[1::2])
        and all(len(line.strip()) == 3 for line in lines)
        and "-" in "".join(lines[::2])
    ):
        raise InvalidPosition(
            "It is not clear whether --- is a rule or a row of blanks: write each blank as a dot."
        )

    def is_rule(line: str) -> bool:
        if re.search(r"[+=\u2500-\u257f]", line) or (has_gaps and re.search("--|__", line)):
            return True
        # Otherwise it may be a row of blanks, unless it parts rows that have no such blanks.
        return alternate and not any(char in "".join(others) for char in set(line) & set("-_"))

    marked = [(dash and is_rule(line), line) for dash, line in zip(dashed, lines, strict=True)]
    bands = [
        [line for _, line in band] for rule, band in groupby(marked, lambda m: m[0]) if not rule
    ]
    filled = [[line for line in band if line.strip("| ")] or band[:1] for band in bands]
    if len(bands) >= 3 and all(len(band) == 1 for band in filled[1:]):
        bands = filled
    return [line for band in bands for line in band]


def _drop_labels(lines: list[str]) -> list[str]:
    """Remove column labels above the grid and row labels to its left."""
    if not lines:
        return lines
    heading = re.findall(r"[^\s|;,]+", lines[0].lower())
    has_heading = len(heading) >= 3 and _counts_up(heading)
    for body in [lines[1:], lines] if has_heading else [lines]:
        starts = [re.match(r"[\s|]*(10|\w)([.:)]? *[|;,\t]|[.:)]?\s)", line) for line in body]
        labels = [start[1].lower() for start in starts if start]
        if len(labels) == len(body) >= 3 and (_counts_up(labels) or _counts_up(labels[::-1])):
            rest = [line[start.end() :] for start, line in zip(starts, body, strict=True) if start]
            # In a grid of numbers, 0, 1, 2 down the side might be cells.
            if any(map(is_mark, "".join(rest))) or (
                len(body) < len(lines) and len(split_rows(rest)[0]) == len(heading)
            ):
                return rest
    return lines[1:] if has_heading and heading[0] == "a" else lines


def _counts_up(labels: list[str]) -> bool:
    series = list("abcdefghijk"), list(map(str, range(12))), list(map(str, range(1, 12)))
    return any(labels == labelling[: len(labels)] for labelling in series)
