// Dragging and tapping, by mouse, pen or finger.

/** @import { Card, Place } from "./protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Controller } from "./controller.js" */
import { under } from "./board.js";
import { boxesOf, cardElement, fly, stopFlights } from "./cards.js";
import { part } from "./dom.js";
import { distance, isSecondTap } from "./double_tap.js";
import { placeOf, withCover } from "./queue.js";

const DRAG_STARTS = { mouse: 4, finger: 8 };
/** A finger that rests this long on a card is looking at its neighbours, not playing it. */
const LONG_PRESS = 550;

/**
 * @typedef {object} Gesture
 * @property {PointerEvent} start
 * @property {PointerEvent} now
 * @property {Place} place
 * @property {Card | undefined} card
 * @property {DOMRect | undefined} box where the card was seen when it was pressed
 * @property {boolean} hasMoved
 * @property {Card[]} dragged empty until the drag starts
 * @property {DOMRect} [rest] where the card would lie if it were let go
 * @property {{place: Place, box: DOMRect}[]} places measured once, so that a move of the pointer needs no layout
 */

export class Pointer {
  /** @type {Gesture | undefined} */
  #gesture;
  #releasedAt = Number.NEGATIVE_INFINITY;
  #board;
  #controller;

  /**
   * @param {Board} board
   * @param {Controller} controller
   */
  constructor(board, controller) {
    this.#board = board;
    this.#controller = controller;
    const element = part("board");
    addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    // Left alone, a flick starts a fling, and the browser takes the next tap as only stopping it.
    element.addEventListener("touchmove", (event) => this.#gesture && event.preventDefault(), {
      passive: false,
    });
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (this.#gesture?.start.pointerType === "mouse") this.#cancel();
    });
    // A screen reader or a voice clicks with no pointer.
    element.addEventListener("click", (event) => {
      const { place, card } = under(event.target);
      if (place && event.timeStamp - this.#releasedAt > 500) controller.tap(place, card);
    });
  }

  /** Keep the dragged cards under the pointer after the board has changed beneath them. */
  remeasure() {
    const gesture = this.#gesture;
    if (!gesture?.card || !gesture.dragged.length) return;
    if (this.#controller.held !== gesture.card) return fly(this.#finish());
    this.#setDown(gesture.dragged);
    gesture.dragged = withCover(this.#controller.piles, gesture.card);
    stopFlights(gesture.dragged);
    gesture.rest = cardElement(gesture.card).getBoundingClientRect();
    gesture.places = [...this.#board.places].map(([place, each]) => ({
      place,
      box: each.getBoundingClientRect(),
    }));
    for (const card of gesture.dragged) cardElement(card).classList.add("dragged");
    cardElement(gesture.card).previousElementSibling?.classList.add("uncovered");
    this.#follow(gesture);
  }

  /** @param {Gesture} gesture */
  #follow(gesture) {
    if (!gesture.box || !gesture.rest) return;
    const { x, y } = draggedBox(gesture, gesture.box);
    const offset = `translate(${x - gesture.rest.x}px, ${y - gesture.rest.y}px)`;
    for (const card of gesture.dragged) cardElement(card).style.transform = offset;
    const aim = this.#aim(gesture);
    for (const place of this.#controller.targets)
      this.#board.places.get(place)?.classList.toggle("aimed", place === aim);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A second finger is a pinch or a slip, so neither finger plays.
    if (this.#gesture) this.#cancel();
    const isOnBoard = event.target instanceof Node && part("board").contains(event.target);
    if (!isOnBoard || event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    const { place, card } = under(event.target);
    if (!place) return this.#controller.putBack();
    const box = card ? cardElement(card).getBoundingClientRect() : undefined;
    this.#gesture = { start: event, now: event, place, card, box, hasMoved: false, dragged: [], places: [] };
    part("board").setPointerCapture(event.pointerId);
    if (!isSecondTap()) this.#controller.touch(card);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const gesture = this.#gesture;
    if (gesture?.start.pointerId !== event.pointerId) return;
    if (event.buttons > 1) return this.#cancel(); // another mouse button has gone down
    gesture.now = event;
    if (gesture.dragged.length) return this.#follow(gesture);
    const threshold = DRAG_STARTS[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (!gesture.card || gesture.hasMoved || distance(event, gesture.start) < threshold) return;
    gesture.hasMoved = true;
    if (!this.#controller.mayDrag(gesture.card)) return this.#controller.explain(gesture.card);
    gesture.dragged = [gesture.card];
    this.#controller.hold(gesture.card);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const gesture = this.#gesture;
    this.#releasedAt = event.timeStamp;
    if (gesture?.start.pointerId !== event.pointerId) return;
    if (event.type === "pointercancel" || event.button !== 0) return this.#cancel();
    gesture.now = event;
    if (!gesture.dragged.length) {
      this.#gesture = undefined;
      return gesture.hasMoved ? undefined : this.#tap(gesture);
    }
    const to = this.#aim(gesture);
    const [card = "", top = card] = [gesture.dragged[0], gesture.dragged.at(-1)];
    const starts = boxesOf(gesture.dragged);
    this.#gesture = undefined;
    if (to && to !== placeOf(this.#controller.piles, card)) this.#controller.drop(to);
    else this.#controller.hold(undefined);
    this.#setDown(gesture.dragged);
    // Cards that land as they were dragged are simply there. Any others are seen to go.
    if (to === gesture.place || this.#controller.piles[to ?? ""]?.at(-1) !== top) fly(starts);
  }

  /** @param {Gesture} gesture */
  #tap({ start, now, place, card }) {
    if (start.pointerType === "touch" && now.timeStamp - start.timeStamp > LONG_PRESS) return;
    if (!isSecondTap()) this.#controller.tap(place, card);
    else if (card === this.#controller.held && this.#controller.targets.has("home"))
      this.#controller.drop("home");
  }

  /**
   * The place under the pointer. The card hangs below the finger, so where it lies says nothing.
   * @param {Gesture} gesture
   */
  #aim({ places, now: { clientX: x, clientY: y } }) {
    return places.find(({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom)?.place;
  }

  #cancel() {
    const starts = this.#finish();
    fly(starts);
    if (starts.size) this.#controller.hold(undefined);
  }

  /** End the gesture, and give the boxes where its cards were last seen. */
  #finish() {
    const dragged = this.#gesture?.dragged ?? [];
    const starts = boxesOf(dragged);
    this.#gesture = undefined;
    this.#setDown(dragged);
    return starts;
  }

  /** @param {Card[]} cards */
  #setDown(cards) {
    for (const marked of part("board").querySelectorAll(".aimed, .uncovered"))
      marked.classList.remove("aimed", "uncovered");
    for (const card of cards) {
      cardElement(card).classList.remove("dragged");
      cardElement(card).style.transform = "";
    }
  }
}

/** @type {(gesture: Gesture, box: DOMRect) => DOMRect} */
const draggedBox = ({ start, now }, box) =>
  new DOMRect(
    box.x + now.clientX - start.clientX,
    box.y + now.clientY - start.clientY,
    box.width,
    box.height,
  );
