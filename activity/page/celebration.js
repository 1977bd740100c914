// A win: once the last card is home, the cards leap out again and bounce across the screen.

/** @import { Card } from "./protocol.js" */
import { boxesOf, face } from "./cards.js";
import { isStill, part } from "./dom.js";
import { play } from "./feedback.js";

const LEAPING_CARDS = 24;
const SECONDS_IN_THE_AIR = 1.8;
const BETWEEN_CARDS = 170;
const KEYFRAMES = 36;
const BOUNCE = 0.7;

let timer = 0;

/**
 * @param {Card[]} cards
 * @param {number} delay until the last card is home
 */
export function celebrate(cards, delay) {
  play("win", delay);
  if (isStill()) return;
  // Until then the result is hidden, so that it neither covers the cards nor takes a stray tap.
  part("note").classList.add("waiting");
  timer = setTimeout(() => {
    part("note").classList.remove("waiting");
    start(cards);
  }, delay);
}

export function stopCelebrating() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  part("note").classList.remove("waiting");
  part("celebration").replaceChildren();
}

/**
 * All the copies are made at once and removed at once, so that no frame between needs painting.
 * @param {Card[]} cards
 */
function start(cards) {
  const depth = (/** @type {Card} */ card) => cards.indexOf(card) % (cards.length / 4);
  const boxes = boxesOf([...cards].sort((a, b) => depth(b) - depth(a)).slice(0, LEAPING_CARDS));
  const screen = { width: innerWidth, height: innerHeight };
  const leaps = [...boxes].map(([card, box], turn) => {
    const copy = part("celebration").appendChild(face(card));
    const timing = { duration: SECONDS_IN_THE_AIR * 1000, delay: turn * BETWEEN_CARDS };
    return copy.animate(path(box, screen), timing);
  });
  leaps.at(-1)?.addEventListener("finish", () => part("celebration").replaceChildren());
}

/**
 * A throw that bounces along the foot of the screen, and off one side.
 * @param {DOMRect} box
 * @param {{width: number, height: number}} screen
 */
function path(box, { width, height }) {
  const [floor, gravity, step] = [height - box.height, height * 3.2, SECONDS_IN_THE_AIR / KEYFRAMES];
  const beyond = box.height + Math.random() * width * 0.3;
  const across = (Math.random() < box.x / width ? -beyond : width + beyond) - box.x;
  const spin = (Math.random() - 0.5) * 720;
  let [y, speed] = [box.y, -Math.random() * height * 0.6];
  return Array.from({ length: KEYFRAMES + 1 }, (_, frame) => {
    const share = frame / KEYFRAMES;
    const transform = `translate(${box.x + across * share}px, ${y}px) rotate(${spin * share}deg)`;
    speed += gravity * step;
    y += speed * step;
    if (y > floor) [y, speed] = [floor, -speed * BOUNCE];
    return { transform };
  });
}
