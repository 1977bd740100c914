// What a tap, a pick-up and a drop mean, whether they come from a finger, a mouse or the keyboard.

/** @import { Action, Card, Panel, Piles, Place, Scene, Way } from "./protocol.js" */
/** @import { Input, Queue } from "./queue.js" */
import { announce } from "./dom.js";
import { placeOf, withCover } from "./queue.js";
import { listed, say, words } from "./words.js";

export class Controller {
  /** @type {Card | undefined} */
  held;
  /** @type {Scene | undefined} */
  scene;
  #queue;
  #changed;
  #ask;

  /**
   * @param {Queue} queue
   * @param {() => void} changed
   * @param {(panel: Panel) => void} ask
   */
  constructor(queue, changed, ask) {
    this.#queue = queue;
    this.#changed = changed;
    this.#ask = ask;
  }

  /** @returns {Piles} */
  get piles() {
    return this.#queue.foresee(this.scene?.piles ?? {});
  }

  /** The places that light up. */
  get targets() {
    return new Set(this.held ? this.#ways(this.held)?.map((way) => way.to) : []);
  }

  get mayPlay() {
    return this.scene !== undefined && (this.#queue.isAhead || this.scene.state === "playing");
  }

  /** @param {Card | undefined} card */
  hold(card) {
    this.held = card;
    this.#changed();
  }

  /**
   * Pick a card up and say where it can go, or ask the server why it cannot.
   * @param {Card} card
   */
  pickUp(card) {
    if (!this.mayPlay) return;
    if (this.#ways(card)?.length === 0) return this.send({ action: { do: "tap", card }, isIdle: true });
    this.hold(card);
    const places = listed([...this.targets].map((place) => words.places[place]));
    announce(say(places ? "holdingFor" : "holding", { card: words.cards[card], places }));
  }

  /**
   * @param {Place} place
   * @param {Card | undefined} card
   * @param {boolean} mayAutoplay
   */
  tap(place, card, mayAutoplay = true) {
    if (!this.scene || !this.mayPlay) return;
    if (this.held && placeOf(this.piles, this.held) !== place) return this.drop(place);
    if (!card || card === this.held) return this.putBack();
    const isKnown = !this.#queue.isAhead;
    const to = isKnown ? this.scene.taps[card] : undefined;
    const mustAsk = !isKnown && this.scene.autoplay && withCover(this.piles, card).length === 1;
    if (!mayAutoplay || !(to || mustAsk)) return this.pickUp(card);
    this.send(
      to ? { action: { do: "move", card, to }, guess: { card, to } } : { action: { do: "tap", card } },
    );
  }

  putBack() {
    if (this.held) announce(say("putBack", { card: words.cards[this.held] }));
    this.hold(undefined);
  }

  /** @param {Place} to */
  drop(to) {
    const card = this.held;
    if (!card) return;
    const ways = this.#ways(card)?.filter((way) => way.to === to) ?? [{ to }];
    /** @type {(way: Way) => Action} */
    const move = (way) => ({ do: "move", card, to, in_order: way.order === "kept" });
    if (ways.length > 1) {
      this.hold(undefined);
      const buttons = ways.map((way) => ({ label: way.label ?? "", action: move(way) }));
      this.#ask({ title: say("whichWay"), lines: [], groups: [{ buttons }] });
    } else if (ways[0]) this.press(move(ways[0]));
    else this.send({ action: move({ to }), isIdle: true });
  }

  /** @param {Action} action */
  press(action) {
    const { card, to, in_order } = action;
    if (!card || !to) return this.send({ action });
    const reversed = !in_order && this.#ways(card)?.some((way) => way.to === to && way.order === "reversed");
    this.send({ action, guess: { card, to, reversed } });
  }

  /** @param {Input} input */
  send(input) {
    if (this.scene) this.#queue.add(input, this.scene);
    this.hold(undefined);
  }

  /**
   * Unknown while the page is ahead of the server. Any drop then lands, and is taken back if it is refused.
   * @param {Card} card
   */
  #ways(card) {
    return this.#queue.isAhead ? undefined : (this.scene?.ways[card] ?? []);
  }
}
