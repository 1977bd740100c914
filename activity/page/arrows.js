// Moves drawn over the cards. The one that was tried is dashed with a cross, and the better one solid with a tick.

/** @import { Card, Marks, Place } from "./protocol.js" */
import { cardElement } from "./cards.js";
import { part, shape } from "./dom.js";

const SIGNS = { tried: "M-4-4 4 4M4-4-4 4", better: "M-5 0-1.5 4 5-4" };
const HEAD = 15;

const layer = part("arrows");

/** @param {Marks | undefined} marks */
export function drawArrows(marks) {
  if (!layer.isConnected || (!marks && !layer.childElementCount)) return;
  const kinds = /** @type {const} */ (["tried", "better"]);
  layer.replaceChildren(...kinds.flatMap((kind) => (marks?.[kind] ? [arrow(kind, ...marks[kind])] : [])));
}

/**
 * @param {keyof typeof SIGNS} kind
 * @param {Card} card
 * @param {Place} place
 */
function arrow(kind, card, place) {
  const pile = part("board").querySelector(`[data-place="${place}"]`);
  const landing =
    place === "home" ? pile?.querySelector(`.foundation.suit-${card[1]}`) : pile?.lastElementChild;
  const [from, to] = [centre(cardElement(card)), centre(/** @type {HTMLElement} */ (landing))];
  // The two bend opposite ways, so that neither hides the other.
  const bend = kind === "tried" ? 0.16 : -0.16;
  const via = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend,
  };
  const angle = Math.atan2(to.y - via.y, to.x - via.x);
  const neck = { x: to.x - Math.cos(angle) * HEAD, y: to.y - Math.sin(angle) * HEAD };
  const d = `M${from.x} ${from.y}Q${via.x} ${via.y} ${neck.x} ${neck.y}`;
  const pointing = `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`;
  const atStart = `translate(${from.x} ${from.y})`;
  return shape(
    "g",
    { class: kind },
    shape("path", { class: "edge", d }),
    shape("path", { class: "shaft", d }),
    shape("path", { class: "solid", d: `M2 0-${HEAD + 2}-10v20z`, transform: pointing }),
    shape("circle", { class: "solid", r: 9, transform: atStart }),
    shape("path", { class: "sign", d: SIGNS[kind], transform: atStart }),
  );
}

/**
 * By offsets, which give where a card will lie even while it flies.
 * @param {HTMLElement} element
 */
function centre(element) {
  const next = element.matches(".column .card") ? element.nextElementSibling : null;
  const showing =
    next instanceof HTMLElement ? next.offsetTop - element.offsetTop : element.offsetHeight * 1.3;
  const point = { x: element.offsetWidth / 2, y: showing / 2 };
  /** @type {Element | null} */
  let each = element;
  for (; each instanceof HTMLElement && each !== part("board"); each = each.offsetParent) {
    point.x += each.offsetLeft;
    point.y += each.offsetTop;
  }
  return point;
}
