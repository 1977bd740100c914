// Dragging and tapping, by mouse, pen or finger.

/** @import { Card, Place } from "./protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Controller } from "./controller.js" */
import { under } from "./board.js";
import { cardElement, takeOff } from "./cards.js";
import { part } from "./dom.js";
import { placeOf, withCover } from "./queue.js";

const DRAG_STARTS = { mouse: 4, finger: 8 };
const ENOUGH_OVERLAP = 0.3;
const DOUBLE_CLICK = 300;

/**
 * @typedef {object} Grip
 * @property {PointerEvent} start
 * @property {PointerEvent} now
 * @property {Place} place
 * @property {Card | undefined} card
 * @property {Card[]} carried empty until the drag starts
 * @property {DOMRect | undefined} box where the card was seen when it was gripped
 */

export class Pointer {
  /** @type {Grip | undefined} */
  #grip;
  /** @type {PointerEvent | undefined} */
  #lastTap;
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
    element.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    element.addEventListener("contextmenu", (event) => this.#grip && event.preventDefault());
    // A screen reader or a voice clicks with no pointer.
    element.addEventListener("click", (event) => {
      const { place, card } = under(event.target);
      if (place && event.timeStamp - this.#releasedAt > 500) controller.tap(place, card);
    });
  }

  /** Keep the carried cards under the pointer, even when the board has changed beneath them. */
  follow() {
    const grip = this.#grip;
    if (!grip?.card || !grip.box || !grip.carried.length) return;
    if (this.#controller.held !== grip.card) return this.#letGo(true);
    setDown(grip.carried);
    grip.carried = withCover(this.#controller.piles, grip.card);
    for (const card of grip.carried) takeOff(card);
    const rest = cardElement(grip.card).getBoundingClientRect();
    const { x, y } = carriedBox(grip, grip.box);
    for (const card of grip.carried) {
      cardElement(card).classList.add("carried");
      cardElement(card).style.translate = `${x - rest.x}px ${y - rest.y}px`;
    }
    const aim = this.#aim(grip);
    for (const [place, element] of this.#board.places) element.classList.toggle("aimed", place === aim);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#letGo(true);
    const { place, card } = under(event.target);
    if (!place) return this.#controller.putBack();
    const box = card ? cardElement(card).getBoundingClientRect() : undefined;
    this.#grip = { start: event, now: event, place, card, carried: [], box };
    part("board").setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grip;
    if (grip?.start.pointerId !== event.pointerId || !grip.card || !this.#controller.mayPlay) return;
    grip.now = event;
    if (grip.carried.length) return this.follow();
    if (distance(event, grip.start) < DRAG_STARTS[event.pointerType === "mouse" ? "mouse" : "finger"]) return;
    grip.carried = [grip.card];
    this.#controller.hold(grip.card);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const grip = this.#grip;
    this.#releasedAt = event.timeStamp;
    if (grip?.start.pointerId !== event.pointerId) return;
    const isCancelled = event.type === "pointercancel";
    if (!grip.carried.length) {
      this.#grip = undefined;
      return isCancelled ? undefined : this.#tap(event, grip);
    }
    grip.now = event;
    const to = isCancelled ? undefined : this.#aim(grip);
    const [card = "", top = card] = [grip.carried[0], grip.carried.at(-1)];
    const flights = grip.carried.map(takeOff);
    this.#letGo(false);
    if (to && to !== placeOf(this.#controller.piles, card)) this.#controller.drop(to);
    else this.#controller.hold(undefined);
    // Cards that land as they were carried are simply there. Any others are seen to go.
    const hasLanded = to !== grip.place && this.#controller.piles[to ?? ""]?.at(-1) === top;
    for (const each of grip.carried) takeOff(each);
    if (!hasLanded) for (const fly of flights) fly();
  }

  /**
   * @param {PointerEvent} event
   * @param {Grip} grip
   */
  #tap(event, { place, card }) {
    const last = this.#lastTap;
    this.#lastTap = event;
    const isDouble = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK && distance(event, last) < 4;
    // The second half of a double click must not play the card that the first half uncovered.
    if (!isDouble) this.#controller.tap(place, card);
    else if (this.#controller.targets.has("home")) this.#controller.drop("home");
  }

  /**
   * The place under the pointer, unless it is wrong and the card lies well over a right one.
   * @param {Grip} grip
   */
  #aim(grip) {
    const { targets } = this.#controller;
    const boxes = [...this.#board.places].map(([place, each]) => ({
      place,
      box: each.getBoundingClientRect(),
    }));
    const point = new DOMRect(grip.now.clientX, grip.now.clientY, 1, 1);
    const pointed = boxes.find(({ box }) => overlap(point, box) > 0)?.place;
    if (!grip.box || (pointed && (targets.has(pointed) || pointed === grip.place))) return pointed;
    const card = carriedBox(grip, grip.box);
    return (
      boxes.find(({ place, box }) => targets.has(place) && overlap(card, box) > ENOUGH_OVERLAP)?.place ??
      pointed
    );
  }

  /** @param {boolean} slides */
  #letGo(slides) {
    const carried = this.#grip?.carried ?? [];
    const flights = slides ? carried.map(takeOff) : [];
    this.#grip = undefined;
    setDown(carried);
    for (const fly of flights) fly();
    for (const element of this.#board.places.values()) element.classList.remove("aimed");
  }
}

/** @param {Card[]} cards */
function setDown(cards) {
  for (const card of cards) {
    cardElement(card).classList.remove("carried");
    cardElement(card).style.translate = "";
  }
}

/** @type {(grip: Grip, box: DOMRect) => DOMRect} */
const carriedBox = ({ start, now }, box) =>
  new DOMRect(
    box.x + now.clientX - start.clientX,
    box.y + now.clientY - start.clientY,
    box.width,
    box.height,
  );

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * The share of one box that lies over another.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function overlap(box, other) {
  const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
  const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
  return (Math.max(0, width) * Math.max(0, height)) / (box.width * box.height);
}
