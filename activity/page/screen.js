// All that surrounds the cards: the title, the note, the buttons, the clock and the state of the connection.

/** @import { Button, Scene } from "./protocol.js" */
import { drawRow } from "./buttons.js";
import { make, part, setAttribute, setPixels, withSquares } from "./dom.js";
import { say } from "./words.js";

const TIP_MILLISECONDS = 3000;

const game = part("game");
let ticking = 0;
let tipTimer = 0;
/** @type {Scene | undefined} */
let drawn;

// The note keeps the greatest height that it has had in this game, so that cards do not shift under a finger.
new ResizeObserver(([entry]) => {
  const height = entry?.borderBoxSize[0]?.blockSize ?? 0;
  if (!drawn?.headline) requestAnimationFrame(() => setPixels(game, { "--note": height }));
}).observe(part("note"));
const releaseNote = () => game.style.removeProperty("--note");
addEventListener("resize", releaseNote);

/**
 * @param {Scene} scene
 * @param {(button: Button) => void} pressed
 */
export function drawScreen(scene, pressed) {
  if (scene === drawn) return;
  if (scene.title !== drawn?.title) releaseNote();
  drawn = scene;
  document.title = part("title").textContent = scene.title;
  setAttribute(document.documentElement, "data-theme", scene.theme);
  game.classList.toggle("finished", Boolean(scene.headline));
  game.hidden = false;
  part("splash").hidden = true;
  part("facts").replaceChildren(
    ...scene.facts.flatMap((fact, at) => [at ? " · " : "", make("span", "", ...withSquares(fact))]),
  );
  part("keys").textContent = say("keys");
  for (const name of ["board", "tools", "menu"]) part(name).setAttribute("aria-label", say(name));
  drawRow(part("tools"), scene.tools, pressed);
  drawRow(part("offers"), scene.offers, pressed);
  drawNote(scene, undefined);
}

/**
 * @param {Scene} scene
 * @param {string | undefined} notice
 */
export function drawNote({ headline, lines }, notice) {
  const usual = notice && !headline ? [] : lines.map((line) => make("p", "", ...withSquares(line)));
  part("lines").replaceChildren(...(headline ? [make("h2", "", headline)] : []), ...usual);
  if (notice) part("lines").append(make("p", "notice", notice));
  part("tip").textContent = "";
}

/**
 * Cover the note for a moment.
 * @param {string} sentence
 */
export function showTip(sentence) {
  part("tip").textContent = sentence;
  clearTimeout(tipTimer);
  tipTimer = setTimeout(() => part("tip").replaceChildren(), TIP_MILLISECONDS);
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
  if (part("saving").textContent !== say(state)) {
    part("saving").dataset.state = state;
    part("saving").replaceChildren(make("span", "", say(state)));
  }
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
