// Spots the second half of a double tap, which lands on whatever the first half has uncovered.

const MILLISECONDS = 350;
const PIXELS = 20;

/** @type {PointerEvent | undefined} */
let release;
let isSecond = false;
let followsTheBoard = false;

/** Whether the latest press came just after another, on the same spot. */
export const isSecondTap = () => isSecond;

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
export const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @type {(event: Event | undefined, selector: string) => boolean} */
const isIn = (event, selector) => event?.target instanceof Element && Boolean(event.target.closest(selector));

/** @param {PointerEvent} event */
function onPress(event) {
  isSecond =
    release !== undefined &&
    event.timeStamp - release.timeStamp < MILLISECONDS &&
    distance(event, release) < PIXELS;
  followsTheBoard = isIn(release, "#board");
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A button may have appeared under the finger: over the board, or one that gives a game up.
  const isUnmeant = isSecond && event.detail > 0 && isIn(event, followsTheBoard ? "button" : "button.danger");
  if (isUnmeant) event.stopPropagation();
}

/** @param {PointerEvent} event */
function onRelease(event) {
  // An ignored tap starts no new wait, or steady tapping on one spot would never play.
  if (event.button === 0 && !isSecond) release = event;
}

addEventListener("pointerdown", onPress, true);
addEventListener("pointerup", onRelease, true);
addEventListener("click", onClick, true);
