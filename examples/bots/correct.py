"""A correct minimax bot, and a game to play against it."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return board[a]
    return None


def after(board, index, mark):
    return [*board[:index], mark, *board[index + 1 :]]


def minimax(board, turn, me, depth):
    if winner(board):
        return 10 - depth if winner(board) == me else depth - 10
    other = "O" if turn == "X" else "X"
    free = [index for index in range(9) if board[index] == " "]
    scores = [minimax(after(board, index, turn), other, me, depth + 1) for index in free]
    return (max if turn == me else min)(scores, default=0)


def best_move(board, mark):
    other = "O" if mark == "X" else "X"
    free = [index for index in range(9) if board[index] == " "]
    return max(free, key=lambda index: minimax(after(board, index, mark), other, mark, 1))


if __name__ == "__main__":
    board, turn = [" "] * 9, "X"
    while " " in board and not winner(board):
        index = int(input("Your square, 1 to 9: ")) - 1 if turn == "X" else best_move(board, "O")
        board, turn = after(board, index, turn), "O" if turn == "X" else "X"
        print(*("|".join(board[row : row + 3]) for row in (0, 3, 6)), "", sep="\n")
