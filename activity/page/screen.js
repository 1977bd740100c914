// All that surrounds the cards: the title, the note, the buttons, the clock and the state of the connection.

/** @import { Button, Scene } from "./protocol.js" */
import { drawRow } from "./buttons.js";
import { make, part } from "./dom.js";
import { say } from "./words.js";

let ticking = 0;

/**
 * @param {Scene} scene
 * @param {(button: Button) => void} pressed
 */
export function drawScreen(scene, pressed) {
  document.title = part("title").textContent = scene.title;
  document.documentElement.dataset.theme = scene.theme;
  part("game").classList.toggle("finished", Boolean(scene.headline));
  part("game").hidden = false;
  part("splash").hidden = true;
  part("facts").textContent = scene.facts.join(" · ");
  part("keys").textContent = say("keys");
  for (const name of ["board", "tools", "menu"]) part(name).setAttribute("aria-label", say(name));
  drawRow(part("tools"), scene.tools, pressed);
  drawRow(part("offers"), scene.offers, pressed);
}

/**
 * @param {Scene} scene
 * @param {string | undefined} trouble
 */
export function drawNote({ headline, lines }, trouble) {
  const usual = trouble && !headline ? [] : lines.map((line) => make("p", "", line));
  part("lines").replaceChildren(...(headline ? [make("h2", "", headline)] : []), ...usual);
  if (trouble) part("lines").append(make("p", "trouble", trouble));
}

/**
 * @param {number | undefined} seconds
 * @param {() => void} ranOut
 */
export function setClock(seconds, ranOut) {
  clearTimeout(ticking);
  part("clock").hidden = seconds === undefined;
  if (seconds === undefined) return;
  const end = performance.now() + seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    part("clock").textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    ticking = setTimeout(left ? tick : ranOut, left ? 250 : 500);
  };
  tick();
}

/**
 * @param {boolean} isUp
 * @param {"saved" | "saving" | "thinking"} state
 */
export function drawConnection(isUp, state) {
  const warning = isUp ? "" : say(state === "saved" ? "lostSaved" : "lostUnsaved");
  part("saving").dataset.state = state;
  part("saving").replaceChildren(make("span", "", say(state)));
  if (part("link").textContent !== warning) part("link").textContent = warning;
}

/**
 * Clear the table, so that nothing of the game stays on show.
 * @param {string} reason
 */
export function drawEnd(reason) {
  clearTimeout(ticking);
  for (const id of ["game", "link", "panel", "said"]) document.getElementById(id)?.remove();
  document.title = part("splash").firstElementChild?.textContent ?? "";
  part("splash").hidden = false;
  part("reason").textContent = reason;
}
