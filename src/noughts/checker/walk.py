"""Playing against a bot: every opposing line by position, or whole games in order."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from noughts.board import OPPONENT, Board
from noughts.checker.bots import Bot, Broken
from noughts.checker.report import Seat, mark_of, start_of

Game = tuple[int, ...]


@dataclass
class Findings:
    """What has been seen of a bot in one seat."""

    moves: defaultdict[Board, set[int]] = field(default_factory=lambda: defaultdict(set))
    games: int = 0
    complete: bool = True  # Whether `moves` holds all that the bot can play.
    game: Game | None = None  # The shortest loss, or the way to the failure.
    failure: Broken | None = None


def walk_every_line(bot: Bot, seat: Seat) -> Findings:
    """Ask about each position that the bot can be led into, once, the emptiest first."""
    findings, start, mark = Findings(), start_of(seat), mark_of(seat)
    ways: dict[Board, Game] = {start: ()}
    queue = deque([start])
    while queue:
        board = queue.popleft()
        squares = board.moves
        if board.winner == OPPONENT[mark] and findings.game is None:
            findings.game = ways[board]
        if squares and board.turn == mark:
            try:
                squares, complete = bot.answers(board)
            except Broken as failure:
                findings.game, findings.failure = ways[board], failure
                return findings
            findings.moves[board].update(squares)
            findings.complete &= complete
        for square in squares:
            if (after := board.play(square)) not in ways:
                ways[after] = (*ways[board], square)
                queue.append(after)

    @cache
    def games_from(board: Board) -> int:
        squares = findings.moves.get(board, board.moves)
        return sum(games_from(board.play(square)) for square in squares) or 1

    findings.games = games_from(start)
    return findings


def play_in_order(bot: Bot, seat: Seat, wanted: Callable[[Board, Game], int | None]) -> Findings:
    """Play one game against a fresh copy of the bot.

    `wanted` gives the opponent's moves and, on the bot's turns, the square expected of it if any.
    """
    findings, board = Findings(games=1), start_of(seat)
    game: Game = ()
    try:
        bot.new_game()
        while not board.is_over:
            square = wanted(board, game)
            if board.turn == mark_of(seat):
                square = bot.move(board, square)
                findings.moves[board].add(square)
            assert square is not None
            board, game = board.play(square), (*game, square)
    except Broken as failure:
        findings.failure = failure
    if findings.failure or board.winner == OPPONENT[mark_of(seat)]:
        findings.game = game
    return findings
