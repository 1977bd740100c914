// What a tap, a pick-up and a drop mean, whether they come from a finger, a mouse or the keyboard.

/** @import { Action, Card, Panel, Piles, Place, Scene, Way } from "./protocol.js" */
/** @import { Input, Queue } from "./queue.js" */
import { announce } from "./dom.js";
import { placeOf, withCover } from "./queue.js";
import { showTip } from "./screen.js";
import { cardLabel, listed, opening, say, words } from "./words.js";

export class Controller {
  /** @type {Card | undefined} */
  held;
  /** @type {Card | undefined} the card whose neighbours are lit */
  touched;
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
    return this.#queue.predict(this.scene?.piles ?? {});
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
    this.touch(card);
  }

  /** @param {Card | undefined} card */
  touch(card) {
    this.touched = card;
    this.#changed();
  }

  /**
   * A top card follows the finger even with nowhere to go. A buried one does only if its run can move.
   * @param {Card} card
   */
  mayDrag(card) {
    return this.mayPlay && (this.#ways(card)?.length !== 0 || withCover(this.piles, card).length === 1);
  }

  /**
   * Light the neighbours of a card that cannot move now, and name them. Out of turn, say that instead.
   * @param {Card} card
   */
  explain(card) {
    const neighbours = opening.neighbours[card] ?? [];
    /** @param {(card: Card) => string | undefined} name */
    const sentence = (name) => {
      const [lower, higher] = neighbours.map(name);
      return say(higher ? "goesOnTwo" : "goesOnOne", { card: name(card), lower, higher, other: lower });
    };
    this.held = undefined;
    this.touch(card);
    if (!this.mayPlay) return;
    showTip(this.scene?.instead ?? sentence(cardLabel));
    announce(this.scene?.instead ?? sentence((each) => words.cards[each]));
  }

  /**
   * Pick a card up, and say where it can go.
   * @param {Card} card
   */
  pickUp(card) {
    if (this.#ways(card)?.length === 0) return this.explain(card);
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
    const isKnown = !this.#queue.isAhead;
    const isElsewhere = this.held && placeOf(this.piles, this.held) !== place;
    if (isElsewhere && (!isKnown || this.targets.has(place))) return this.drop(place);
    if (!card || card === this.held) return this.putBack();
    // This may have been meant as a place for the selected card, so it only changes the selection.
    if (isElsewhere) return this.pickUp(card);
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
