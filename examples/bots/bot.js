// A correct bot for `noughts check --cmd "node examples/bots/bot.js"`.
// It reads lines such as "O.X/X.X/.OO X" and prints a square from 1 to 9 for each.

const readline = require("node:readline");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

const other = (mark) => (mark === "X" ? "O" : "X");
const free = (cells) => [...cells.keys()].filter((index) => cells[index] === ".");

/** The score of a move for the side that makes it: this is negamax. */
function score(cells, index, mark) {
  const after = cells.map((cell, each) => (each === index ? mark : cell));
  const left = free(after);
  if (LINES.some((line) => [...line].every((each) => after[each] === mark))) return 1 + left.length;
  if (left.length === 0) return 0;
  return -Math.max(...left.map((reply) => score(after, reply, other(mark))));
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [position, mark] = line.split(" ");
  const cells = [...position.replaceAll("/", "")];
  const scores = free(cells).map((index) => score(cells, index, mark));
  console.log(free(cells)[scores.indexOf(Math.max(...scores))] + 1);
});
