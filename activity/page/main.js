// Joins the parts: input goes to the controller and the queue, and each update from the server is drawn.

/** @import { Button, Scene, Update } from "./protocol.js" */
/** @import { Input } from "./queue.js" */
import { Board } from "./board.js";
import { loadFigures } from "./cards.js";
import { celebrate, stopCelebrating } from "./celebration.js";
import { Connection } from "./connection.js";
import { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { announce, part, setAttribute } from "./dom.js";
import { loadSounds, play } from "./feedback.js";
import { GraphView } from "./graph.js";
import { Keyboard } from "./keyboard.js";
import { Pointer } from "./pointer.js";
import { Queue } from "./queue.js";
import { drawConnection, drawEnd, drawNote, drawScreen, setClock } from "./screen.js";
import { Seats } from "./seats.js";
import { SignIn } from "./sign_in.js";
import { learn, say } from "./words.js";

const connection = new Connection(new SignIn(), onUpdate, onLost);
const queue = new Queue(connection);
const seats = new Seats(connection, (panel) => dialog.show(panel));
const dialog = new Dialog((action) => controller.press(action), drawAll);
const controller = new Controller(queue, drawBoard, (panel) => dialog.show(panel));
const board = new Board(() => pointer.remeasure());
const pointer = new Pointer(board, controller);
const keyboard = new Keyboard(board, controller);
const graph = new GraphView((action) => controller.press(action));

/** @returns {number} milliseconds until the last card is home */
function drawBoard() {
  const scene = dialog.scene ?? controller.scene;
  if (!scene) return 0;
  const hadFocus = part("board").contains(document.activeElement);
  const moves = queue.waiting.filter(({ action, isIdle }) => action.card && !isIdle);
  const asked = moves.flatMap(({ action, guess }) => (action.card && !guess ? [action.card] : []));
  const piles = dialog.scene?.piles ?? controller.piles;
  const landing = board.lay(piles, scene.turn);
  board.mark({ ...scene, piles }, controller, asked, moves.length > 0);
  seats.tell(controller.held);
  keyboard.settle(hadFocus);
  pointer.remeasure();
  setAttribute(part("game"), "aria-busy", `${queue.waiting.length > 0}`);
  drawConnection(connection.isUp, moves.length ? "saving" : queue.isAhead ? "thinking" : "saved");
  return landing;
}

/** A question shows its own game for as long as it is open. */
function drawAll() {
  const scene = dialog.scene ?? controller.scene;
  if (scene) drawScreen(scene, onPress);
  graph.draw(scene?.graph, queue.isAhead);
  return drawBoard();
}

/** @param {Button} button */
function onPress({ action, disabled }) {
  if (action && (!disabled || queue.isAhead)) controller.press(action);
}

function onLost() {
  if (controller.scene) drawBoard();
  else part("reason").textContent = say("unreachable");
}

/** @param {Update} update */
function onUpdate(update) {
  if (update.end) {
    controller.scene = undefined;
    stopCelebrating();
    return drawEnd(update.end);
  }
  if (update.words) learn(update.words);
  if (update.seats || update.session) seats.draw(update.seats ?? []);
  if (update.seats && Object.keys(update).length === 1) return;
  const before = controller.scene;
  const scene = update.scene ?? before;
  if (!scene) return;
  controller.scene = scene;
  if (update.session) queue.sendFirst(scene);
  const input = update.answer ? queue.answered(Boolean(update.refused), scene) : undefined;
  // A selected card was picked from a board that has since been taken back, or changed elsewhere.
  const isStale = input ? update.refused && !input.isIdle : `${scene.board}` !== `${before?.board}`;
  if (isStale) controller.held = controller.touched = undefined;
  if (update.scene?.held && !queue.isAhead) controller.held = update.scene.held;
  if (update.scene) setClock(scene.seconds, () => controller.send({ action: { do: "look" }, isIdle: true }));

  const [wasOpen, focused] = [dialog.isOpen, document.activeElement];
  updateDialog(update, input);
  const landing = drawAll();
  // Play goes on at the board, not at the Menu button or at one that has just gone.
  const hasLeftDialog = wasOpen && !dialog.isOpen && update.scene;
  if (hasLeftDialog || (!dialog.isOpen && !focused?.isConnected)) keyboard.settle(true);
  if (scene.state !== "won") stopCelebrating();
  else if (before?.board[0] === scene.board[0] && before.state === "playing")
    celebrate(scene.piles.home ?? [], landing);
  if (!(dialog.isOpen && update.refused && !update.scene)) report(update, scene, input);
  if (!before) requestAnimationFrame(() => setTimeout(loadExtras));
}

/**
 * @param {Update} update
 * @param {Input | undefined} input
 */
function updateDialog({ answer, panel, refused, scene }, input) {
  if (panel) dialog.show(panel);
  else if (refused && !scene && dialog.isOpen) dialog.showError(refused);
  else if (answer && !input?.isIdle) dialog.close();
}

/**
 * @param {Update} update
 * @param {Scene} scene
 * @param {Input | undefined} input
 */
function report({ refused, said, scene: isNew }, scene, input) {
  const card = input?.action.card;
  // A tap that was made before the page knew the legal moves.
  if (refused && card && !isNew && input.action.do === "tap" && !scene.ways[card])
    return controller.explain(card);
  if (refused && card && isNew) play("miss");
  const saved =
    (input?.wasResent || input?.wasOffline) && card && !refused ? say("savedAfterAll") : undefined;
  if (!dialog.scene) drawNote(saved ? { ...scene, lines: [saved, ...scene.lines] } : scene, refused);
  for (const sentence of [saved, said]) if (sentence) announce(sentence);
}

function loadExtras() {
  performance.mark("playable");
  loadFigures();
  loadSounds();
}

part("menu").onclick = () => controller.send({ action: { do: "menu" }, isIdle: true });
// A new link, pasted into the same tab, changes only the fragment.
addEventListener("hashchange", () => location.reload());
connection.start();
