// The page's few sentences, which the server sends already translated.

/** @import { Card, Words } from "./protocol.js" */
import { part } from "./dom.js";

/** @type {{words: Words, neighbours: Record<Card, Card[]>, application?: string}} */
export const opening = JSON.parse(part("opening").textContent ?? "");
export let words = opening.words;

/** @param {Words} theirs */
export function learn(theirs) {
  words = theirs;
  document.documentElement.lang = words.language;
}

/**
 * @param {string} name
 * @param {Record<string, string | undefined>} values
 */
export const say = (name, values = {}) =>
  (words.say[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => values[key] ?? "");

/** @type {Record<string, string>} */
export const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {Card} card */
export const cardLabel = ([rank = "", suit = ""]) => `${words.ranks[rank]}${SUITS[suit]}\ufe0e`;

/** @param {(string | undefined)[]} names */
export const listed = (names) => names.join(", ");
