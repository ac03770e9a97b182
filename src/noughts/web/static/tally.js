// The running score, kept for as long as the tab is open.

import { computerMark } from "./game.js";

const KEY = "noughts-tally";
let counts = {};

try {
  counts = { ...JSON.parse(sessionStorage.getItem(KEY)) };
} catch {
  // Storage may be forbidden, and then the tally lasts until a reload.
}

const sides = (link) => (computerMark(link) ? ["You", "Draws", "Computer"] : ["X", "Draws", "O"]);

export const scores = (link) =>
  sides(link).map((side) => [side, Number(counts[`${link.players} ${side}`]) || 0]);

export function count(link, winner) {
  const first = computerMark(link) ? link.mark : "X";
  const [side, score] = scores(link)[winner === null ? 1 : winner === first ? 0 : 2];
  counts[`${link.players} ${side}`] = score + 1;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(counts));
  } catch {
    // As above.
  }
}
