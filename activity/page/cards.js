// The 52 cards as elements, and their flight from place to place.

/** @import { Card } from "./protocol.js" */
import { isStill, make } from "./dom.js";
import { SUITS, words } from "./words.js";

const FLIGHT = 200;
const FLIGHT_HOME = 320;
const BETWEEN_CARDS = 130;
const LONGEST_SEQUENCE = 2600;
const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @type {Map<Card, HTMLElement>} */
const elements = new Map();
/** @type {Map<Card, Animation>} */
const flights = new Map();
/** @type {Map<Card, HTMLImageElement>} */
const figures = new Map();

/**
 * @param {string} suit
 * @param {string} className
 */
export function suitElement(suit, className) {
  const element = make("span", className);
  element.dataset.suit = SUITS[suit]; // drawn by the style sheet, so that it is no part of the card's text
  element.setAttribute("aria-hidden", "true");
  return element;
}

/** @param {Card} card */
export function face(card) {
  const [rank = "", suit = ""] = card;
  const index = make("div", "index", words.ranks[rank], suitElement(suit, "pip"));
  index.setAttribute("aria-hidden", "true");
  return make(
    "div",
    `card suit-${suit} rank-${rank}`,
    index,
    figures.get(card)?.cloneNode() ?? suitElement(suit, "emblem"),
  );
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

/** A court card shows its suit until its figure has loaded, so the game never waits for art. */
export function loadFigures() {
  for (const card of Object.keys(words.cards).filter((each) => /^[JQK]/.test(each))) {
    const image = Object.assign(make("img", "figure"), { alt: "", draggable: false });
    image.onload = () => {
      figures.set(card, image);
      cardElement(card).lastElementChild?.replaceWith(image);
    };
    image.src = new URL(`art/${card}.webp`, import.meta.url).href;
  }
}

/**
 * Where these cards are seen now.
 * @param {Card[]} cards
 */
export const boxesOf = (cards) =>
  new Map(
    cards
      .filter((card) => cardElement(card).isConnected)
      .map((card) => [card, cardElement(card).getBoundingClientRect()]),
  );

/** @param {Iterable<Card>} cards */
export function stopFlights(cards) {
  for (const card of cards) {
    flights.get(card)?.cancel();
    flights.delete(card);
    cardElement(card).style.zIndex = "";
    cardElement(card).classList.remove("flying");
  }
}

/**
 * Fly cards from where they were seen to where they now lie.
 * @param {Map<Card, DOMRect>} starts
 * @param {Card[]} inTurn those that go one by one, in their order
 * @returns {number[]} milliseconds until each of `inTurn` lands
 */
export function fly(starts, inTurn = []) {
  stopFlights(starts.keys());
  if (isStill()) return inTurn.slice(0, 1).map(() => 0);
  const interval = Math.min(BETWEEN_CARDS, LONGEST_SEQUENCE / inTurn.length);
  const wait = (/** @type {number} */ turn) => (turn < 0 ? 0 : 60 + turn * interval);
  // Every box is read before any style is written, and only the transform moves, so no frame needs a layout.
  for (const [card, to] of boxesOf([...starts.keys()])) {
    const [element, from, turn] = [cardElement(card), starts.get(card) ?? to, inTurn.indexOf(card)];
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    // Of the cards that wait to go home, the one that leaves first is the one on top.
    element.style.zIndex = `${turn < 0 ? 200 : 190 - turn}`;
    element.classList.add("flying");
    const timing = { delay: wait(turn), duration: turn < 0 ? FLIGHT : FLIGHT_HOME, easing: EASE };
    const flight = element.animate({ transform: [start, "none"] }, { ...timing, fill: "backwards" });
    flight.onfinish = () => flights.get(card) === flight && stopFlights([card]);
    flights.set(card, flight);
  }
  return inTurn.map((_, turn) => wait(turn) + FLIGHT_HOME);
}
