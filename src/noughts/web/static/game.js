// What a link says about a game, apart from any drawing or asking.

export const other = (mark) => (mark === "X" ? "O" : "X");

/** The computer's mark, or null between two people. */
export const computerMark = (link) => (link.players === "2" ? null : other(link.mark));

const computerStarts = (link) => link.players === "1" && link.first === "computer";

/** The game as the API takes it. */
export const queryOf = (link) => ({
  size: link.size,
  k: link.k,
  turn: computerStarts(link) ? other(link.mark) : link.mark,
  moves: link.moves.join(","),
});

/** The moves before the last one that a person made, or null if no person has moved. */
export function movesAfterUndo({ link, board }) {
  const last = link.moves.findLastIndex((square) => board.cells[square - 1] !== computerMark(link));
  return last < 0 ? null : link.moves.slice(0, last);
}
