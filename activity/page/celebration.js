// A win: once the last card is home, the cards leap out again and bounce across the screen.

/** @import { Card } from "./protocol.js" */
import { boxesOf, cardElement, face } from "./cards.js";
import { isStill, part } from "./dom.js";
import { play } from "./feedback.js";

const SECONDS = 1.9;
const BETWEEN_CARDS = 110;
const BOUNCE = 0.6;
/** Gravity, as the easing of a rise and of a fall. */
const [RISING, FALLING] = ["cubic-bezier(0.33, 0.67, 0.67, 1)", "cubic-bezier(0.33, 0, 0.67, 0.33)"];

let timer = 0;

/**
 * @param {Card[]} cards
 * @param {number} delay until the last card is home
 */
export function celebrate(cards, delay) {
  play("win", delay);
  if (isStill()) return;
  part("note").animate(
    { visibility: ["hidden", "visible"], opacity: [0, 1], scale: [0.85, 1] },
    { delay, duration: 300, easing: "ease-out", fill: "backwards" },
  );
  const depth = (/** @type {Card} */ card) => Number(cardElement(card).style.getPropertyValue("--depth"));
  /** @param {[Card, DOMRect][]} waiting */
  const next = ([first, ...rest]) => {
    if (!first) return;
    leap(...first);
    timer = setTimeout(next, BETWEEN_CARDS, rest);
  };
  timer = setTimeout(() => next([...boxesOf([...cards].sort((a, b) => depth(b) - depth(a)))]), delay + 50);
}

export function stopCelebrating() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  for (const entrance of part("note").getAnimations()) entrance.cancel();
  part("celebration").replaceChildren();
}

/**
 * @param {Card} card
 * @param {DOMRect} box
 */
function leap(card, box) {
  const floor = innerHeight - box.height;
  const across = (Math.random() * 1.5 - 0.25) * innerWidth - box.x;
  const spin = (Math.random() - 0.5) * 540;
  const peak = floor - Math.max(floor - box.y, 0) * BOUNCE * (0.7 + Math.random() * 0.5);
  /** @type {(offset: number, y: number, easing: string) => Keyframe} */
  const frame = (offset, y, easing) => ({ offset, easing, translate: `0 ${y}px` });
  const element = face(card);
  const carrier = part("celebration").appendChild(document.createElement("div"));
  carrier.append(element);
  const duration = SECONDS * 1000;
  const heights = [
    frame(0, box.y, FALLING),
    frame(0.35, floor, RISING),
    frame(0.64, peak, FALLING),
    frame(1, innerHeight + box.height, FALLING),
  ];
  element.animate(
    heights.map((each) => ({ ...each, rotate: `${spin * (each.offset ?? 0)}deg` })),
    duration,
  );
  carrier.animate({ translate: [`${box.x}px 0`, `${box.x + across}px 0`] }, duration).onfinish = () =>
    carrier.remove();
}
