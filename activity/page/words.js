// The page's few sentences, which the server sends already translated.

/** @import { Words } from "./protocol.js" */
import { part } from "./dom.js";

/** @type {{words: Words, application?: string}} */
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

/** @param {(string | undefined)[]} names */
export const listed = (names) => names.join(", ");
