// Joins the parts: input goes to the controller and the queue, and each update from the server is drawn.

/** @import { Button, Scene, Update } from "./protocol.js" */
import { Board } from "./board.js";
import { shake } from "./cards.js";
import { celebrate, stopCelebrating } from "./celebration.js";
import { Connection } from "./connection.js";
import { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { announce, part } from "./dom.js";
import { Keyboard } from "./keyboard.js";
import { Pointer } from "./pointer.js";
import { Queue } from "./queue.js";
import { drawConnection, drawEnd, drawNote, drawScreen, setClock } from "./screen.js";
import { SignIn } from "./sign_in.js";
import { learn, say } from "./words.js";

const signIn = new SignIn();
const connection = new Connection(signIn, heard, lost);
const queue = new Queue(connection);
const dialog = new Dialog((action) => controller.press(action), redraw);
const controller = new Controller(queue, draw, (panel) => dialog.show(panel));
const board = new Board();
const pointer = new Pointer(board, controller);
const keyboard = new Keyboard(board, controller);

/** @returns {number} milliseconds until the cards are at rest */
function draw() {
  const scene = dialog.scene ?? controller.scene;
  if (!scene) return 0;
  const hadFocus = part("board").contains(document.activeElement);
  const moves = queue.waiting.filter(({ action, isIdle }) => action.card && !isIdle);
  const asked = moves.flatMap(({ action, guess }) => (action.card && !guess ? [action.card] : []));
  const landing = board.lay(dialog.scene?.piles ?? controller.piles, scene.turn);
  board.mark(scene, controller, asked, moves.length > 0);
  keyboard.settle(hadFocus);
  pointer.follow();
  part("game").setAttribute("aria-busy", `${queue.waiting.length > 0}`);
  drawConnection(connection.isUp, moves.length ? "saving" : queue.isAhead ? "thinking" : "saved");
  return landing;
}

/** A question shows its own game for as long as it is open. */
function redraw() {
  const scene = dialog.scene ?? controller.scene;
  if (!scene) return;
  drawScreen(scene, pressed);
  draw();
}

/** @param {Button} button */
function pressed({ action, disabled }) {
  if (action && (!disabled || queue.isAhead)) controller.press(action);
}

function lost() {
  if (controller.scene) draw();
  else part("reason").textContent = say("unreachable");
}

/** @param {Update} update */
function heard(update) {
  if (update.end) return end(update.end);
  if (update.words) learn(update.words);
  const before = controller.scene;
  const scene = update.scene ?? before;
  if (!scene) return;
  controller.scene = scene;
  if (update.session) queue.sendFirst(scene);
  const input = update.answer ? queue.answered(Boolean(update.refused), scene) : undefined;
  // A card in hand was picked from a board that has since been taken back, or changed elsewhere.
  const isUpset = input ? update.refused && !input.isIdle : `${scene.board}` !== `${before?.board}`;
  if (isUpset) controller.held = undefined;
  if (update.scene?.held && !queue.isAhead) controller.held = update.scene.held;
  if (update.scene) drawScene(dialog.scene ?? scene);
  const landing = draw();
  if (scene.state !== "won") stopCelebrating();
  else if (before?.board[0] === scene.board[0] && before.state === "playing") {
    celebrate(scene.piles.home ?? [], landing);
  }
  if (update.refused && input?.action.do === "tap") shake(input.action.card ?? "");
  tell(update, scene, input?.wasResent && input.action.card ? say("savedAfterAll") : undefined);
}

/** @param {Scene} scene */
function drawScene(scene) {
  drawScreen(scene, pressed);
  setClock(scene.seconds, () => controller.send({ action: { do: "look" }, isIdle: true }));
}

/**
 * @param {Update} update
 * @param {Scene} scene
 * @param {string | undefined} news
 */
function tell({ answer, panel, refused, said, scene: isNew }, scene, news) {
  if (panel) {
    dialog.show(panel);
    if (panel.scene) return redraw();
  } else if (refused && !isNew && dialog.isOpen) return dialog.complain(refused);
  else if (answer) dialog.close();
  drawNote(news && !refused ? { ...scene, lines: [news, ...scene.lines] } : scene, refused);
  for (const sentence of [refused ? undefined : news, said]) if (sentence) announce(sentence);
}

/** @param {string} reason */
function end(reason) {
  controller.scene = undefined;
  drawEnd(reason);
}

part("menu").onclick = () => controller.send({ action: { do: "menu" }, isIdle: true });
// A new link, pasted into the same tab, changes only the fragment.
addEventListener("hashchange", () => location.reload());
connection.start();
