// Playing by keyboard. The board is one stop for Tab, and a cursor moves within it.

/** @import { Card, Place } from "./protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Controller } from "./controller.js" */
import { under } from "./board.js";
import { cardElement } from "./cards.js";
import { part } from "./dom.js";

/** @type {Record<string, Place>} */
const PLACE_KEYS = { 0: "10", h: "home" };

export class Keyboard {
  /** @type {Place} */
  #place = "1";
  /** @type {Card | undefined} a card other than the top one */
  #card;
  /** @type {HTMLElement | undefined} */
  #stop;
  #board;
  #controller;

  /**
   * @param {Board} board
   * @param {Controller} controller
   */
  constructor(board, controller) {
    this.#board = board;
    this.#controller = controller;
    addEventListener("keydown", (event) => {
      const isElsewhere = event.target instanceof Element && event.target.closest("dialog");
      if (controller.scene && !isElsewhere && !event.altKey && this.#press(event)) event.preventDefault();
    });
    part("board").addEventListener("focusin", ({ target }) => {
      const { place, card } = under(target);
      if (place && target !== this.#stop) this.#goTo(place, card);
    });
  }

  /**
   * Moving a card's element drops the focus, so it is given back after each change.
   * @param {boolean} takesFocus
   */
  settle(takesFocus) {
    if (!this.#board.places.has(this.#place)) this.#place = "1";
    const stops = this.#stops();
    const chosen = this.#card && cardElement(this.#card);
    const stop = chosen && stops.includes(chosen) ? chosen : stops.at(-1);
    if (this.#stop && this.#stop !== stop) this.#stop.tabIndex = -1;
    if (stop && this.#stop !== stop) stop.tabIndex = 0;
    this.#stop = stop;
    if (takesFocus) this.#stop?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyName(event);
    if (event.ctrlKey || event.metaKey)
      return (key === "z" || key === "y") && pressTool(event.shiftKey || key === "y" ? "y" : "u");
    if (pressTool(key)) return true;
    // By its position, since some layouts need Shift for digits.
    const named = event.code.match(/^Digit(\d)$/)?.[1] ?? key;
    const place = PLACE_KEYS[named] ?? named;
    if (this.#board.places.has(place) && key !== "home") {
      this.#goTo(place);
      if (!event.repeat) this.#act(false);
      return true;
    }
    const isOnBoard = event.target === document.body || under(event.target).place;
    return Boolean(isOnBoard) && this.#steer(key, event.repeat);
  }

  /**
   * @param {string} key
   * @param {boolean} isRepeat
   */
  #steer(key, isRepeat) {
    if (key === "arrowleft" || key === "arrowright") this.#across(key === "arrowleft" ? -1 : 1);
    else if (key === "arrowup" || key === "arrowdown") this.#along(key === "arrowup" ? -1 : 1);
    else if (key === "escape") this.#controller.putBack();
    else if (key !== "enter" && key !== " ") return false;
    else if (!isRepeat) this.#act(key === "enter");
    if (key.startsWith("arrow") && !this.#controller.held)
      this.#controller.touch(under(this.#stop ?? null).card);
    return true;
  }

  /** @param {boolean} mayAutoplay */
  #act(mayAutoplay) {
    this.#card = undefined;
    const { card } = under(this.#stop ?? null);
    if (!this.#controller.held) this.#card = card;
    this.#controller.tap(this.#place, card, mayAutoplay);
  }

  /**
   * With a card selected, only its own place and those where it can go.
   * @param {number} step
   */
  #across(step) {
    const { targets } = this.#controller;
    const places = [...this.#board.places.keys()].filter(
      (place) => !targets.size || targets.has(place) || place === this.#place,
    );
    this.#goTo(places.at((places.indexOf(this.#place) + step) % places.length) ?? "1");
  }

  /** @param {number} step */
  #along(step) {
    const stops = this.#stops();
    const next = this.#stop && stops[stops.indexOf(this.#stop) + step];
    if (next) this.#goTo(this.#place, next.dataset.card);
  }

  /**
   * @param {Place} place
   * @param {Card} [card]
   */
  #goTo(place, card) {
    this.#place = place;
    this.#card = card;
    this.settle(true);
  }

  #stops() {
    const elements = /** @type {HTMLElement[]} */ ([
      ...(this.#board.places.get(this.#place)?.children ?? []),
    ]);
    return elements.filter((element) => !element.inert);
  }
}

/**
 * A layout without Latin letters goes by the letter that a QWERTY keyboard has on that key.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  const letter = /^[ -~]$/.test(key) ? undefined : code.match(/^Key([A-Z])$/)?.[1];
  return (letter ?? key).toLowerCase();
}

/** @param {string} key */
function pressTool(key) {
  const buttons = [...document.querySelectorAll("button")];
  const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === key);
  button?.click();
  return button !== undefined;
}
