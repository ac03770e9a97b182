"""Noughts as the perfect opponent in PettingZoo, against random play."""

from random import Random

from pettingzoo.classic.tictactoe.tictactoe import env as tictactoe

from noughts import Board, best_move


def noughts_action(observation: dict) -> int:
    """PettingZoo numbers the squares from 0 down the columns, and indexes its planes to match."""
    planes = observation["observation"]  # The mover's marks, then the opponent's.
    columns = planes[:, :, 0] - planes[:, :, 1]
    row, col = divmod(best_move(Board.parse(columns.T, turn="X")) - 1, 3)
    return 3 * col + row


def play(noughts_agent: str, rng: Random) -> int:
    """Play one game, and return Noughts' reward."""
    game = tictactoe()
    game.reset()
    while not any(game.terminations.values()):
        observation = game.observe(game.agent_selection)
        if game.agent_selection == noughts_agent:
            game.step(noughts_action(observation))
        else:
            game.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
    return game.rewards[noughts_agent]


if __name__ == "__main__":
    rewards = [play(f"player_{1 + game % 2}", Random(game)) for game in range(200)]
    print(f"won {rewards.count(1)}, drew {rewards.count(0)}, lost {rewards.count(-1)}")
