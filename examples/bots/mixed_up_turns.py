"""Faulty twice over: see the two comments."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
COMPUTER, HUMAN = "O", "X"


def other(mark):
    return HUMAN if mark == COMPUTER else COMPUTER


def minimax(board, mover):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != "-":
            return 10 if board[a] == COMPUTER else -10
    scores = []
    for index in range(9):
        if board[index] == "-":
            board[index] = mover
            score = minimax(board, other(mover))
            board[index] = "-"
            # The opponent's scores are negated so that max will do, but never negated back.
            scores.append(score if mover == COMPUTER else -score)
    return max(scores, default=0)


def best_move(board):
    mover, scores = COMPUTER, {}
    for index in range(9):
        if board[index] == "-":
            board[index] = mover
            mover = other(mover)  # This lasts into the next pass, which then places the wrong mark.
            scores[index] = minimax(board, mover)
            board[index] = "-"
    return max(scores, key=scores.get)
