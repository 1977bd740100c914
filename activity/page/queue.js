// Input that the server has not answered yet. It goes one request at a time, each naming the board that it is for.

/** @import { Action, Card, Piles, Place, Scene } from "./protocol.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} Input
 * @property {Action} action
 * @property {{card: Card, to: Place, reversed?: boolean}} [guess] what to show until the answer comes
 * @property {boolean} [isIdle] expected to change nothing, like a wrong drop that is sent to learn why
 * @property {[number, number]} [board]
 * @property {boolean} [wasSent]
 * @property {boolean} [wasResent]
 * @property {boolean} [wasOffline] made while the connection was down
 */

const MOST_WAITING = 40;
const MOVE_TIMEOUT = 8000;
const SOLVER_TIMEOUT = 45_000;

export class Queue {
  /** @type {Input[]} */
  waiting = [];
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** Whether the last scene is out of date, so that its legal moves no longer apply. */
  get isAhead() {
    return this.waiting.some((input) => !input.isIdle);
  }

  /**
   * @param {Input} input
   * @param {Scene} scene
   */
  add(input, scene) {
    if (this.waiting.length < MOST_WAITING && this.waiting.push(input) === 1) this.sendFirst(scene);
  }

  /**
   * @param {boolean} wasRefused
   * @param {Scene} scene
   */
  answered(wasRefused, scene) {
    const input = this.waiting.shift();
    // What came after it was meant for a board that never came to be.
    if (wasRefused && !input?.isIdle) this.waiting = [];
    this.sendFirst(scene);
    return input;
  }

  /**
   * Safe to repeat after a lost connection: the request keeps the board that it first named.
   * @param {Scene} scene
   */
  sendFirst(scene) {
    const [input] = this.waiting;
    if (!input) return;
    input.board ??= scene.board;
    input.wasOffline ||= !this.#connection.isUp;
    if (!this.#connection.isUp) return;
    const timeout = input.action.card ? MOVE_TIMEOUT : SOLVER_TIMEOUT;
    [input.wasResent, input.wasSent] = [input.wasSent, true];
    this.#connection.send({ action: input.action, board: input.board, again: input.wasResent }, timeout);
  }

  /**
   * The piles as they will lie if the server agrees to everything.
   * @param {Piles} saved
   */
  predict(saved) {
    const piles = { ...saved };
    for (const { guess } of this.waiting) {
      const from = guess && placeOf(piles, guess.card);
      if (!from || from === guess.to) continue;
      const cards = Number(guess.to) ? withCover(piles, guess.card) : [guess.card];
      piles[from] = (piles[from] ?? []).filter((card) => !cards.includes(card));
      piles[guess.to] = [...(piles[guess.to] ?? []), ...(guess.reversed ? cards.reverse() : cards)];
    }
    return piles;
  }
}

/**
 * @param {Piles} piles
 * @param {Card} card
 */
export const placeOf = (piles, card) => Object.keys(piles).find((place) => piles[place]?.includes(card));

/**
 * A card, and all that lies on it.
 * @param {Piles} piles
 * @param {Card} card
 */
export function withCover(piles, card) {
  const place = placeOf(piles, card) ?? "home";
  const pile = piles[place] ?? [];
  return place === "home" ? [card] : pile.slice(pile.indexOf(card));
}
