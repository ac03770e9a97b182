// The game's state and what changes it. Every change goes through `go`, which abandons whatever
// was on its way, so no answer can arrive late and add a move to the wrong game.

import { ask, Latest, pause, Refusal } from "./api.js";
import { byId, isForSomethingElse } from "./dom.js";
import { computerMark, movesAfterUndo, queryOf } from "./game.js";
import { DEFAULTS, remember } from "./link.js";
import { hideNotice, report, showNotice } from "./notice.js";
import { GameView } from "./play-view.js";
import * as tally from "./tally.js";

const REPLY_MS = 450; // Long enough to watch one's own mark being drawn.
const HINT_SECONDS = 2;

const work = new Latest();
const view = new GameView(choose);

/**
 * {link, board, proved, hints, loss, waiting, wanted}. `waiting` is "computer", "busy", null,
 * or "board" while the link that is `wanted` is on its way.
 */
let state = null;

export const enter = (link, problems) => go(link, { problems });

export const leave = () => work.restart();

function update(changes) {
  state = { ...state, ...changes };
  if (state.board) view.draw(state);
}

/** Show the game that a link describes. Without `problems`, it is a step that Back undoes. */
async function go(wanted, { problems = null, moved = false } = {}) {
  const signal = work.restart();
  let retry = () => go(wanted, { problems, moved });
  update({ waiting: "board", wanted });
  try {
    const { link, board, refusals } = await load(wanted, signal);
    const faults = [...(problems ?? []), ...refusals];
    if (faults.length)
      showNotice(`Part of this link is broken, so it was left out. ${faults.join(" ")}`);
    else hideNotice();
    if (!problems) remember(link);
    if (moved && board.is_over) tally.count(link, board.winner);
    update({ link, board, waiting: null, proved: null, hints: null, loss: null });
    retry = () => go(state.link, { problems: [] });
    if (!board.is_over && board.turn === computerMark(link)) await reply(signal);
    await annotate(signal);
  } catch (error) {
    if (!signal.aborted) update({ waiting: null });
    report(error, retry);
  }
}

/** Get a link's board, keeping as much of a broken link as can be played. */
async function load(link, signal, refusals = []) {
  try {
    return { link, board: await ask("board", queryOf(link), signal), refusals };
  } catch (error) {
    if (!(error instanceof Refusal) || refusals.length > 2) throw error;
    const mended = error.move
      ? { moves: link.moves.slice(0, error.move - 1) }
      : { size: DEFAULTS.size, k: null, moves: [] };
    return load({ ...link, ...mended }, signal, [...refusals, error.message]);
  }
}

async function reply(signal) {
  update({ waiting: "computer" });
  const query = { ...queryOf(state.link), level: state.link.level };
  const [{ square, proved, board }] = await Promise.all([
    ask("move", query, signal, () => update({ waiting: "busy" })),
    pause(REPLY_MS),
  ]);
  signal.throwIfAborted();
  const link = { ...state.link, moves: [...state.link.moves, square] };
  remember(link, { replace: true });
  if (board.is_over) tally.count(link, board.winner);
  update({ link, board, proved, waiting: null });
}

/** Add the hints, or the reason for a loss. The board can be played meanwhile. */
async function annotate(signal) {
  const { link, board } = state;
  if (board.winner && board.winner === computerMark(link)) {
    const { moves, losing_move: number } = await ask("review", queryOf(link), signal);
    if (number) update({ loss: { number, ...moves[number - 1] } });
  } else if (link.hints === "1" && !board.is_over) {
    const query = { ...queryOf(link), time_limit: HINT_SECONDS };
    update({ hints: (await ask("analyze", query, signal)).moves });
  }
}

function choose(square) {
  if (!view.open.includes(square)) return;
  go({ ...state.link, moves: [...state.link.moves, square] }, { moved: true });
}

function change(changes, { replace = false } = {}) {
  if (!state?.link) return;
  const link = { ...(state.waiting === "board" ? state.wanted : state.link), ...changes };
  if (replace) remember(link, { replace });
  go(link, replace ? { problems: [] } : {});
}

function undo() {
  if (!state?.link) return;
  // A move that is still on its way to the server is undone by not waiting for it.
  const moves = state.waiting === "board" ? state.link.moves : movesAfterUndo(state);
  if (moves) change({ moves });
}

byId("undo").addEventListener("click", undo);
byId("replay").addEventListener("click", () => change({ moves: [] }));
byId("lesson")
  .querySelector("button")
  .addEventListener("click", () => {
    change({ moves: state.link.moves.slice(0, state.loss.number - 1) });
    view.focusBoard();
  });
byId("hints").addEventListener("change", ({ target }) =>
  change({ hints: target.checked ? "1" : "0" }, { replace: true }),
);
byId("settings").addEventListener("change", ({ target: { name, value } }) => {
  if (name === "opponent") {
    const players = value === "person" ? "2" : "1";
    const moves = players === state?.link?.players ? state.link.moves : [];
    change(value === "person" ? { players, moves } : { players, moves, level: value });
  } else if (name === "shape") {
    const [size, k] = value.split(" ");
    change({ size, k: size === DEFAULTS.size ? null : k, moves: [] });
  } else {
    change({ [name]: value, moves: [] });
  }
});
document.addEventListener("keydown", (event) => {
  if (byId("play").hidden || isForSomethingElse(event)) return;
  if (view.buttons.press(event.key)) event.preventDefault();
});
