// Drawing the game's state onto the page.

import { BoardButtons } from "./board.js";
import { byId, html, setText } from "./dom.js";
import { computerMark, movesAfterUndo } from "./game.js";
import { writeLink } from "./link.js";
import { scores } from "./tally.js";

const MAX_TRACED_SQUARES = 9;

export class GameView {
  /** The squares that a person may play now. */
  open = [];

  constructor(onChoose) {
    this.buttons = new BoardButtons(byId("board"), onChoose);
  }

  draw(state) {
    const { link, board, waiting, loss } = state;
    this.open = waiting || board.turn === computerMark(link) ? [] : board.moves;
    const marks = { last: link.moves.at(-1), blunder: loss?.square };
    this.buttons.draw(board, { open: this.open, hints: hintsOf(state), ...marks });
    byId("board").setAttribute("aria-busy", Boolean(waiting));
    setText(byId("status"), headline(state));
    setText(byId("detail"), detail(state));
    byId("status").classList.toggle("thinking", waiting === "computer" || waiting === "busy");
    byId("undo").setAttribute("aria-disabled", !movesAfterUndo(state));
    drawLesson(loss);
    drawTally(link);
    drawLinks(state);
    // While a change is on its way, the controls already show it and the state does not yet.
    if (waiting !== "board") drawSettings(state);
  }

  focusBoard() {
    byId("board").querySelector("[tabindex='0']").focus();
  }
}

function headline({ link, board }) {
  const computer = computerMark(link);
  if (board.winner && !computer) return `${board.winner} wins`;
  if (board.winner) return board.winner === computer ? "You lose" : "You win";
  if (board.is_over) return "Draw";
  if (!computer) return `${board.turn} to move`;
  return board.turn === computer ? "Computer’s turn" : "Your turn";
}

function detail(state) {
  const hasOpenHints = state.hints?.some(({ result }) => result === "unknown");
  return situation(state) + (hasOpenHints ? " A ? was not proved in time." : "");
}

function situation({ link, board, waiting, proved }) {
  if (waiting === "busy") return "The server is busy. Waiting for it to be free…";
  if (waiting === "computer") return "Thinking…";
  if (board.winner)
    return `${board.winner} has ${board.k} in a row: ${board.winning_line.join(", ")}.`;
  if (board.is_over) return "The board is full, and nobody has a line.";
  const last = link.moves.at(-1);
  const goal = `${board.k} in a row wins.`;
  if (!last) return computerMark(link) ? `You are ${link.mark}. ${goal}` : goal;
  const mover = board.cells[last - 1];
  if (mover !== computerMark(link)) return `${mover} played ${last}.`;
  const unproved = proved === false && link.level === "unbeatable";
  return `The computer played ${last}${unproved ? ": its best guess, not proved" : ""}.`;
}

function hintsOf({ board, hints }) {
  const outcomes = { [board.turn]: "win", draw: "draw", unknown: "unknown" };
  const described = ({ square, result, plies }) => [
    square,
    { outcome: outcomes[result] ?? "loss", plies },
  ];
  return new Map(hints?.map(described));
}

function drawLesson(loss) {
  const lesson = byId("lesson");
  lesson.hidden = !loss;
  if (!loss) return;
  setText(lesson.querySelector("h2"), `Move ${loss.number} lost the game`);
  setText(lesson.querySelector("p"), `Your ${loss.mark} on square ${loss.square} ${loss.reason}.`);
}

function drawTally(link) {
  const entry = ([side, score]) =>
    html("div", {}, html("dt", {}, side), html("dd", {}, `${score}`));
  byId("tally").replaceChildren(...scores(link).map(entry));
}

function drawLinks({ link, board }) {
  byId("to-play").href = writeLink(link);
  byId("to-explore").href = writeLink({ ...link, explore: "" });
  byId("explore-here").href = writeLink({ ...link, explore: board.position });
  byId("explore-here").hidden = board.moves.length > MAX_TRACED_SQUARES;
}

function drawSettings({ link, board }) {
  const form = byId("settings");
  const { opponent, mark, first, shape } = form.elements;
  const alone = link.players === "1";
  opponent.value = alone ? link.level : "person";
  // Only on 3×3 is every move sure to be proved.
  opponent.options[0].text = board.cells.length === 9 ? "Unbeatable" : "Strongest";
  mark.value = link.mark;
  first.value = link.first;
  setText(byId("mark-label"), alone ? "Your mark" : "First mark");
  for (const element of form.querySelectorAll(".needs-computer")) element.hidden = !alone;
  const value = `${board.rows}x${board.cols} ${board.k}`;
  if (![...shape.options].some((option) => option.value === value)) {
    shape.add(new Option(`${board.rows}×${board.cols}, ${board.k} in a row`, value));
  }
  shape.value = value;
  byId("hints").checked = link.hints === "1";
}
