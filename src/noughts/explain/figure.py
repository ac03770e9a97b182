"""A trace as a picture: small boards in a tidy tree, on one labelled band for each level."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from noughts.board import OPPONENT, Board, rows_of
from noughts.drawing import GREY, INK, MARK_COLOURS, document, draw_board, element
from noughts.errors import LimitExceeded
from noughts.explain import sentences
from noughts.explain.calls import NumberedCall, levels_that_fit
from noughts.explain.tidy import Branch, lay_out

MAX_CALLS = 2000

_CELL = 18
_MARGIN = 24
_HEADER = 78
_FOOTER = 68
_LABELS = 132  # The width of the bands' labels.
_MIN_WIDTH = 760  # Room for the longest heading.
_MUTED = "#5b6571"
_CHOSEN = "#15803d"
_BANDS = {"X": "#edf5f9", "O": "#fdf3ec"}


class _Node(NamedTuple):
    board: Board
    square: int | None
    call: NumberedCall | None  # None for a move that pruning skipped.
    chosen: bool = False
    folded: bool = False


def draw_tree(root: NumberedCall, description: str, depth: int | None, max_calls: int) -> str:
    """Draw as many whole levels as the limits allow, as a self-contained SVG document."""
    deepest, shown = levels_that_fit(root, depth, max_calls)
    if shown > MAX_CALLS:
        raise LimitExceeded(f"A picture can hold at most {MAX_CALLS:,} calls, not {shown:,}.")
    figure = _Figure(root, deepest)
    title = sentences.describe_root(root)
    key = "Green marks the chosen path, and the tinted square is the move just made."
    if root.alpha is not None:
        key += " Grey boards were pruned; ≤ and ≥ mark bounds."
    parts = [
        _text(title, _MARGIN, 36, 20, font_weight="bold"),
        _text(description, _MARGIN, 60, 14, _MUTED),
        *figure.bands(),
        *figure.branch(figure.tree, figure.root_x, 0),
        _text(sentences.describe_total(root, shown), _MARGIN, figure.height - 40, 14),
        _text(key, _MARGIN, figure.height - 18, 12, _MUTED),
    ]
    return document(title, figure.width, figure.height, parts)


def _grow(call: NumberedCall, deepest: int, chosen: bool) -> Branch[_Node]:
    if call.depth == deepest:
        return lay_out(_Node(call.board, call.square, call, chosen, call.size > 1), [])
    branches = [_grow(c, deepest, chosen and c.square == call.picks) for c in call.children]
    branches += [lay_out(_Node(call.board.play(s), s, None), []) for s in call.skipped]
    return lay_out(_Node(call.board, call.square, call, chosen), branches)


class _Figure:
    """The tree and its measurements."""

    def __init__(self, root: NumberedCall, deepest: int) -> None:
        self.root = root
        self.tree = _grow(root, deepest, chosen=True)
        self.board_width, self.board_height = root.board.cols * _CELL, root.board.rows * _CELL
        # Below each board: its score, then alpha and beta if the search prunes.
        self.node_height = self.board_height + (22 if root.alpha is None else 36)
        self.band_height = self.node_height + 58
        left = min(left for left, _ in self.tree.extents)
        span = max(right for _, right in self.tree.extents) - left + 1
        room = _MIN_WIDTH - _LABELS - _MARGIN
        self.column = max(self.board_width + 30, min(room / span, self.board_width + 70))
        self.width = round(max(_MIN_WIDTH, _LABELS + span * self.column + _MARGIN))
        self.height = _HEADER + len(self.tree.extents) * self.band_height + _FOOTER
        middle = (_LABELS + self.width - _MARGIN) / 2
        self.root_x = middle + (0.5 - left - span / 2) * self.column

    def bands(self) -> Iterator[str]:
        mark = self.root.board.turn
        for level in range(len(self.tree.extents)):
            top = _HEADER + level * self.band_height
            middle = top + self.band_height / 2
            yield element(
                "rect", y=top, width=self.width, height=self.band_height, fill=_BANDS[mark]
            )
            role, aim = ("MIN", "minimises") if level % 2 else ("MAX", "maximises")
            yield _text(role, _MARGIN, middle - 12, 18, MARK_COLOURS[mark], font_weight="bold")
            yield _text(f"{mark}'s turn", _MARGIN, middle + 8, 13)
            yield _text(f"{mark} {aim}", _MARGIN, middle + 25, 13, _MUTED)
            mark = OPPONENT[mark]

    def branch(self, branch: Branch[_Node], x: float, level: int) -> Iterator[str]:
        top = _HEADER + level * self.band_height + 30
        # The chosen edge goes last, so that it lies on top of those it shares a stem with.
        for offset, child in sorted(branch.children, key=lambda pair: pair[1].item.chosen):
            yield self._edge(child.item, x, top, offset * self.column)
            yield from self.branch(child, x + offset * self.column, level + 1)
        yield from self._node(branch.item, x, top)

    def _edge(self, child: _Node, x: float, top: float, across: float) -> str:
        start, end = top + self.node_height + 2, top + self.band_height
        return element(
            "path",
            d=f"M{x:g} {start}V{end - 30}h{across:g}V{end}",
            fill="none",
            stroke=_CHOSEN if child.chosen else _MUTED if child.call else GREY,
            stroke_width=2.5 if child.chosen else 1,
            stroke_dasharray="none" if child.call else "3 3",
            stroke_linejoin="round",
        )

    def _node(self, node: _Node, x: float, top: float) -> Iterator[str]:
        call, bottom = node.call, top + self.board_height
        yield draw_board(
            rows_of(node.board),
            x - self.board_width / 2,
            top,
            _CELL,
            line=node.board.winning_line,
            last=node.square,
            outline=_CHOSEN if node.chosen else None,
            greyed=call is None,
        )
        centred = {"text_anchor": "middle"}
        if call is None:
            yield _text("pruned", x, bottom + 16, 11, _MUTED, **centred)
            return
        yield _text(
            f"#{call.call}",
            x - 4,
            top - 6,
            11 if call.call < 10_000 else 9,
            _MUTED,
            text_anchor="end",
        )
        if node.square:
            mover = OPPONENT[node.board.turn]
            yield _text(f"{mover}{node.square}", x + 5, top - 6, 11, MARK_COLOURS[mover])
        colour = _CHOSEN if node.chosen else INK
        score = sentences.score_text(call)
        yield _text(score, x, bottom + 18, 15, colour, font_weight="bold", **centred)
        if call.alpha is not None and call.beta is not None:
            window = f"α {sentences.signed(call.alpha)}, β {sentences.signed(call.beta)}"
            yield _text(window, x, bottom + 32, 10, _MUTED, **centred)
        if node.folded:
            more = f"{call.size - 1:,} more"
            yield _text(more, x, top + self.node_height + 13, 11, _MUTED, **centred)


def _text(text: str, x: float, y: float, size: int, fill: str = INK, **style: object) -> str:
    return element("text", escape(text, quote=False), x=x, y=y, font_size=size, fill=fill, **style)
