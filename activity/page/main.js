// Joins the parts: input goes to the hand and the queue, and each update from the server is drawn.

/** @import { Button, Scene, Update } from "./wire.js" */
import { Board } from "./board.js";
import { shake } from "./cards.js";
import { announce, part } from "./dom.js";
import { Entry } from "./entry.js";
import { drawConnection, drawEnd, drawFrame, drawNote, setClock } from "./frame.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { Line } from "./line.js";
import { Dialog } from "./panel.js";
import { calmDown, celebrate } from "./party.js";
import { Pointer } from "./pointer.js";
import { Queue } from "./queue.js";
import { learn, say } from "./words.js";

const entry = new Entry();
const line = new Line(entry, heard, lost);
const queue = new Queue(line);
const dialog = new Dialog((action) => hand.press(action));
const hand = new Hand(queue, draw, (panel) => dialog.show(panel));
const board = new Board();
const pointer = new Pointer(board, hand);
const keyboard = new Keyboard(board, hand);

/** @returns {number} milliseconds until the cards are at rest */
function draw() {
  const { scene } = hand;
  if (!scene) return 0;
  const hadFocus = part("board").contains(document.activeElement);
  const moves = queue.waiting.filter(({ action, isIdle }) => action.card && !isIdle);
  const asked = moves.flatMap(({ action, guess }) => (action.card && !guess ? [action.card] : []));
  const landing = board.lay(hand.piles, scene.turn);
  board.mark(scene, hand, asked, moves.length > 0);
  keyboard.settle(hadFocus);
  pointer.follow();
  part("room").setAttribute("aria-busy", `${queue.waiting.length > 0}`);
  drawConnection(line.isUp, moves.length ? "saving" : queue.isAhead ? "thinking" : "saved");
  return landing;
}

/** @param {Button} button */
function pressed({ action, disabled }) {
  if (action && (!disabled || queue.isAhead)) hand.press(action);
}

function lost() {
  if (hand.scene) draw();
  else part("reason").textContent = say("unreachable");
}

/** @param {Update} update */
function heard(update) {
  if (update.end) return end(update.end);
  if (update.words) learn(update.words);
  const before = hand.scene;
  const scene = update.scene ?? before;
  if (!scene) return;
  hand.scene = scene;
  if (update.session) queue.sendFirst(scene);
  const input = update.answer ? queue.answered(Boolean(update.refused), scene) : undefined;
  // A card in hand was picked from a board that has since been taken back, or changed elsewhere.
  const isUpset = input ? update.refused && !input.isIdle : `${scene.board}` !== `${before?.board}`;
  if (isUpset) hand.held = undefined;
  if (update.scene?.held && !queue.isAhead) hand.held = update.scene.held;
  if (update.scene) drawScene(scene);
  const landing = draw();
  if (scene.mood !== "won") calmDown();
  else if (before?.board[0] === scene.board[0] && before.mood === "playing") {
    celebrate(scene.piles.home ?? [], landing);
  }
  if (update.refused && input?.action.do === "tap") shake(input.action.card ?? "");
  tell(update, scene, input?.wasResent && input.action.card ? say("savedAfterAll") : undefined);
}

/** @param {Scene} scene */
function drawScene(scene) {
  drawFrame(scene, pressed);
  setClock(scene.seconds, () => hand.send({ action: { do: "look" }, isIdle: true }));
}

/**
 * @param {Update} update
 * @param {Scene} scene
 * @param {string | undefined} news
 */
function tell({ answer, panel, refused, said, scene: isNew }, scene, news) {
  if (panel) dialog.show(panel);
  else if (refused && !isNew && dialog.isOpen) return dialog.complain(refused);
  else if (answer) dialog.close();
  drawNote(news && !refused ? { ...scene, lines: [news, ...scene.lines] } : scene, refused);
  for (const sentence of [refused ? undefined : news, said]) if (sentence) announce(sentence);
}

/** @param {string} reason */
function end(reason) {
  hand.scene = undefined;
  drawEnd(reason);
}

part("menu").onclick = () => hand.send({ action: { do: "menu" }, isIdle: true });
// A new link, pasted into the same tab, changes only the fragment.
addEventListener("hashchange", () => location.reload());
entry.prepare().then(
  () => line.start(),
  () => end(say("notSignedIn")),
);
