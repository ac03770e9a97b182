import pickle
from collections import Counter
from functools import cache

import numpy as np
import pytest

from noughts import Board, IllegalMove, InvalidPosition, LimitExceeded, NoughtsError
from support import play, positions


@cache
def endings(board):
    if board.is_over:
        return Counter({board.winner: 1, "nodes": 1})
    return sum((endings(board.play(square)) for square in board.moves), Counter(nodes=1))


@pytest.mark.parametrize(("first", "second"), ["XO", "OX"])
def test_the_whole_game_tree(first, second):
    assert endings(Board(first=first)) == {
        "nodes": 549_946,
        first: 131_184,
        second: 77_904,
        None: 46_080,
    }
    assert len(positions(first)) == 5478
    assert sum(board.is_over for board in positions(first)) == 958


def test_a_win_on_the_last_square_is_a_win():
    board = Board.parse("XOO/XOX/.XO").play(7)
    assert (board.winner, board.winning_line, board.is_over) == ("X", (1, 4, 7), True)


def test_a_won_game_has_no_moves():
    assert Board.parse("XXX/OO./...").moves == ()


def test_lines_do_not_wrap_round_the_edge():
    assert play([3, 9, 4, 10, 5], Board(4, 4, 3)).winner is None


def test_a_line_on_the_largest_board():
    board = play([60, 1, 69, 2, 78, 3, 87, 4, 96], Board(10, 10))
    assert (board.winner, board.winning_line) == ("X", (60, 69, 78, 87, 96))


def test_a_line_may_be_longer_than_the_shorter_side():
    assert play([1, 6, 2, 7, 3, 8, 4], Board(3, 5, 4)).winning_line == (1, 2, 3, 4)


def test_boards_are_values():
    board = play([1, 5, 9])
    assert len({board, play([9, 5, 1]), pickle.loads(pickle.dumps(board))}) == 1
    assert len({Board(), Board(first="O"), Board(3, 4), Board(4, 3), Board(3, 4, 4)}) == 5
    with pytest.raises(AttributeError):
        board.turn = "X"


@pytest.mark.parametrize("square", [6, "6", " C2 ", "2 3", "2,3", "(2, 3)", np.int64(6)])
def test_ways_to_name_a_square(square):
    assert str(Board().play(square)) == ".../..X/..."


@pytest.mark.parametrize(
    ("position", "square", "cause"),
    [
        ("X../.../...", 1, "Square 1 is taken by X"),
        ("X../.../...", 0, "from 1 to 9"),
        ("X../.../...", 10, "no square 10"),
        pytest.param("X../.../...", 10**5000, "a huge number", id="huge"),
        ("X../.../...", "d1", "columns from a to c"),
        ("X../.../...", "0 0", "rows run from 1 to 3"),
        ("X../.../...", 2.0, "not a square"),
        ("X../.../...", True, "not a square"),
        ("X../.../...", None, "not a square"),
        ("XXX/OO./...", 6, "over: X has won"),
        ("XOX/XOO/OXX", 1, "over: it is a draw"),
    ],
)
def test_illegal_moves(position, square, cause):
    with pytest.raises(IllegalMove, match=cause):
        Board.parse(position).play(square)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((2, 3), InvalidPosition, "at least 3"),
        ((3, 11), LimitExceeded, "at most 10"),
        ((3, 3, 2), InvalidPosition, "at least 3 long"),
        ((3, 3, 4), InvalidPosition, "does not fit"),
        (("3", 3), InvalidPosition, "whole number"),
        ((3, 3, 3, "Z"), InvalidPosition, "not a mark"),
    ],
)
def test_impossible_boards(arguments, error, cause):
    with pytest.raises(error, match=cause) as raised:
        Board(*arguments)
    assert isinstance(raised.value, NoughtsError)
    assert isinstance(raised.value, ValueError)
