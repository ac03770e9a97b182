"""Noughts as the perfect opponent in OpenSpiel, against its uniformly random bot."""

import pyspiel

from noughts import Board, best_move


def noughts_action(state: pyspiel.State) -> int:
    """OpenSpiel numbers the squares from 0 in reading order, and X starts."""
    board = Board()
    for action in state.history():
        board = board.play(action + 1)
    return best_move(board) - 1


def play(noughts_player: int, seed: int) -> float:
    """Play one game, and return Noughts' reward."""
    state = pyspiel.load_game("tic_tac_toe").new_initial_state()
    rival = pyspiel.make_uniform_random_bot(1 - noughts_player, seed)
    while not state.is_terminal():
        is_ours = state.current_player() == noughts_player
        state.apply_action(noughts_action(state) if is_ours else rival.step(state))
    return state.returns()[noughts_player]


if __name__ == "__main__":
    rewards = [play(game % 2, seed=game) for game in range(200)]
    print(f"won {rewards.count(1)}, drew {rewards.count(0)}, lost {rewards.count(-1)}")
