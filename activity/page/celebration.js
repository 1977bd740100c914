// A win: the cards leap from home and bounce off the table.

/** @import { Card } from "./protocol.js" */
import { cardElement, face } from "./cards.js";
import { isStill, part } from "./dom.js";

const FRAMES = 60;
const SECONDS = 2.2;
const BOUNCE = 0.72;

let starting = 0;

/**
 * @param {Card[]} cards with the top ones last
 * @param {number} delay
 */
export function celebrate(cards, delay) {
  if (isStill()) return;
  const depth = (/** @type {Card} */ card) => Number(cardElement(card).style.getPropertyValue("--depth"));
  starting = setTimeout(() => [...cards].sort((a, b) => depth(b) - depth(a)).forEach(leap), delay);
}

export function stopCelebrating() {
  clearTimeout(starting);
  part("celebration").replaceChildren();
}

/**
 * @param {Card} card
 * @param {number} turn
 */
function leap(card, turn) {
  const box = cardElement(card).getBoundingClientRect();
  const [floor, gravity, step] = [innerHeight - box.height, innerHeight * 3.2, SECONDS / FRAMES];
  const across = (Math.random() * 1.4 - 0.2) * innerWidth - box.x;
  const spin = (Math.random() - 0.5) * 720;
  let [y, speed] = [box.y, -Math.random() * innerHeight * 0.6];
  const frames = Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const share = frame / FRAMES;
    const transform = `translate(${box.x + across * share}px, ${y}px) rotate(${spin * share}deg)`;
    speed += gravity * step;
    y += speed * step;
    if (y > floor) [y, speed] = [floor, -speed * BOUNCE];
    return { transform, opacity: Math.min(1, (1 - share) * 6) };
  });
  const element = part("celebration").appendChild(face(card));
  element.animate(frames, { duration: SECONDS * 1000, delay: turn * 45 }).onfinish = () => element.remove();
}
