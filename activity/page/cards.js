// The 52 cards as elements, and their flight from place to place.

/** @import { Card } from "./protocol.js" */
import { isStill, make, picture } from "./dom.js";
import { words } from "./words.js";

const FLIGHT = 190;
const FLIGHT_HOME = 300;
const LONGEST_PROCESSION = 1700;
const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @type {Map<Card, HTMLElement>} */
const elements = new Map();

/** @param {Card} card */
export function face(card) {
  const [rank = "", suit = ""] = card;
  const isCourt = "JQK".includes(rank);
  const element = make(
    "div",
    `card suit-${suit} rank-${rank}`,
    make("span", "index", make("b", "", words.ranks[rank]), picture(suit, "pip")),
    picture(isCourt ? rank : suit, "emblem"),
    isCourt ? picture(suit, "jewel") : undefined,
  );
  element.firstElementChild?.setAttribute("aria-hidden", "true");
  return element;
}

/** @param {Card} card */
export function cardElement(card) {
  const element = elements.get(card) ?? face(card);
  if (!elements.has(card)) {
    element.dataset.card = card;
    element.setAttribute("role", "button");
    element.tabIndex = -1;
    elements.set(card, element);
  }
  return element;
}

/**
 * Note where a card is seen now. The function that comes back flies it from there to wherever it then lies.
 * @param {Card} card
 */
export function takeOff(card) {
  const element = cardElement(card);
  const from = element.isConnected ? element.getBoundingClientRect() : undefined;
  const depth = Number(element.style.getPropertyValue("--depth"));
  for (const flight of element.getAnimations()) flight.cancel();
  /** @param {{turn: number, of: number} | undefined} [procession] its place among cards that go home together */
  return (procession) => {
    if (!from || isStill()) return 0;
    const to = element.getBoundingClientRect();
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    const delay = procession ? 90 + procession.turn * Math.min(90, LONGEST_PROCESSION / procession.of) : 0;
    const duration = procession ? FLIGHT_HOME : FLIGHT;
    const height = 200 + (procession?.turn ?? Number(element.style.getPropertyValue("--depth")));
    const frames = [
      { transform: start, zIndex: 100 + depth },
      { zIndex: height, offset: 0.01 },
      { transform: "none", zIndex: height },
    ];
    element.animate(frames, { delay, duration, easing: EASE, fill: "backwards" });
    return delay + duration;
  };
}

/** @param {Card} card */
export function shake(card) {
  if (!isStill()) cardElement(card).animate({ rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, 280);
}
