"""Exact search for boards larger than 3×3. An answer is proved, or it is unknown.

Each side is reduced to its open `lines`. Two one-sided provers then ask whether one side, the
attacker, can force a win: `attack` can prove only that it can, and `defence` only that it cannot.
Neither is ever believed when it fails, so each may cut corners on its own side's moves, and cuts
fewer as its effort rises. `race` runs them in turns, `distance` counts the moves to a win, and
`values` puts them together.
"""
