// Lays the cards in their places, and marks them.

/** @import { Card, Marks, Piles, Place, Scene } from "./protocol.js" */
/** @import { Controller } from "./controller.js" */
import { drawArrows } from "./arrows.js";
import { boxesOf, cardElement, fly, suitElement } from "./cards.js";
import { Columns, position } from "./columns.js";
import { make, part, setAttribute } from "./dom.js";
import { play } from "./feedback.js";
import { withCover } from "./queue.js";
import { listed, opening, say, words } from "./words.js";

const SUITS = "CDHS";

export class Board {
  /** @type {Map<Place, HTMLElement>} */
  places = new Map();
  /** @type {Map<Card, string>} */
  #spots = new Map();

  /** @type {Map<Place, string>} */
  #contents = new Map();
  #columns;
  #language = "";
  /** @type {Marks | undefined} */
  #arrows;

  /** @param {() => void} onResize */
  constructor(onResize) {
    this.#columns = new Columns(() => {
      drawArrows(this.#arrows);
      onResize();
    });
  }

  /**
   * @param {Piles} piles
   * @param {Card[]} turn
   * @returns {number} milliseconds until the last card is home
   */
  lay(piles, turn) {
    const moving = Object.entries(piles).flatMap(([place, pile]) =>
      pile.flatMap((card, at) => {
        const depth =
          place === "home" ? pile.slice(0, at).filter((under) => under[1] === card[1]).length : at;
        const spot = `${place} ${depth}`;
        return this.#spots.get(card) === spot ? [] : [{ card, place, spot }];
      }),
    );
    const isUnchanged = !moving.length && Object.keys(piles).length === this.places.size;
    if (isUnchanged && this.#language === words.language) return 0;
    this.#language = words.language;
    const isFirst = !this.#spots.size;
    // A dragged card is left to the pointer, which knows whether it needs to fly.
    const starts = boxesOf(
      moving.flatMap(({ card }) => (cardElement(card).matches(".dragged") ? [] : [card])),
    );
    this.#setPlaces(Object.keys(piles));
    for (const { card, place, spot } of moving) {
      this.#spots.set(card, spot);
      const element = cardElement(card);
      if (!Number(place)) position(element);
      this.places.get(place)?.append(element);
    }
    for (const [place, pile] of Object.entries(piles)) this.#arrange(place, pile);
    this.#columns.fit(Object.entries(piles).flatMap(([place, pile]) => (Number(place) ? [pile.length] : [])));
    const settled = piles.home?.filter((card) => !moving.some((each) => each.card === card)) ?? [];
    for (const card of this.#spots.keys()) {
      const at = settled.indexOf(card);
      cardElement(card).classList.toggle("covered", at >= 0 && settled[at + 1]?.[1] === card[1]);
    }
    const homing = [...new Set(turn)].filter((card) => starts.has(card) && piles.home?.includes(card));
    const landings = fly(starts, homing);
    if (!isFirst && moving.length > homing.length) play("place");
    for (const [at, landing] of landings.entries()) play("home", landing * 0.9, at);
    return landings.at(-1) ?? 0;
  }

  /**
   * @param {Scene} scene
   * @param {Controller} controller
   * @param {Card[]} asked cards that were tapped, and wait to hear where they go
   * @param {boolean} isAhead
   */
  mark(scene, controller, asked, isAhead) {
    const [{ piles }, { targets, touched }] = [scene, controller];
    const neighbours = opening.neighbours[touched ?? ""] ?? [];
    const held = controller.held ? withCover(piles, controller.held) : [];
    const [hinted, hintedPlace] = (!isAhead && !controller.held && scene.hint) || [];
    const marks = isAhead ? undefined : scene.marks;
    const arrows = controller.held ? undefined : marks;
    if (arrows !== this.#arrows) drawArrows(arrows);
    this.#arrows = arrows;
    for (const [place, element] of this.places) {
      element.classList.toggle("target", targets.has(place));
      element.classList.toggle("hinted", place === hintedPlace);
      for (const card of piles[place] ?? []) {
        const face = cardElement(card);
        face.toggleAttribute("inert", place === "home" && !scene.ways[card]);
        setAttribute(face, "aria-label", words.cards[card] ?? card);
        face.classList.toggle("neighbour", neighbours.includes(card));
        face.classList.toggle("wanted", place !== "home" && scene.wanted.includes(card));
        face.classList.toggle("movable", card in scene.ways);
        face.classList.toggle("moved", !isAhead && place !== "home" && card === scene.turn[0]);
        face.classList.toggle("hinted", card === hinted);
        face.classList.toggle("aim", card === marks?.aim);
        face.classList.toggle("to-move", card === marks?.to_move);
        face.classList.toggle("ruled-out", !held.includes(card) && Boolean(marks?.ruled_out?.includes(card)));
        face.classList.toggle("selected", card === touched || held.includes(card) || asked.includes(card));
      }
    }
  }

  /**
   * @param {Place} place
   * @param {Card[]} pile
   */
  #arrange(place, pile) {
    const element = /** @type {HTMLElement} */ (this.places.get(place));
    const contents = `${words.language} ${pile}`;
    if (this.#contents.get(place) === contents) return;
    this.#contents.set(place, contents);
    const spot = /** @type {HTMLElement} */ (element.firstElementChild);
    // A screen reader follows the order of the elements, which the eye does not need.
    pile.forEach((card, at) => {
      const there = element.children[at + 1] ?? null;
      if (there !== cardElement(card)) element.insertBefore(cardElement(card), there);
    });
    const tops = [...SUITS].flatMap((suit) => pile.filter((card) => card[1] === suit).slice(-1));
    const named = (place === "home" ? tops : [...pile].reverse()).map((card) => words.cards[card]);
    const label = say(pile.length ? "pile" : "emptyPile", {
      place: words.places[place],
      cards: listed(named),
    });
    setAttribute(element, "aria-label", label);
    setAttribute(spot, "aria-label", words.places[place] ?? place);
    spot.toggleAttribute("inert", pile.length > 0 && place !== "home");
  }

  /** @param {Place[]} names */
  #setPlaces(names) {
    if (names.length === this.places.size) return;
    this.#contents.clear();
    this.places = new Map(names.map((name) => [name, this.places.get(name) ?? newPlace(name)]));
    const elements = [...this.places.values()];
    part("columns").replaceChildren(...elements.filter((element) => element.matches(".column")));
    part("top-row").replaceChildren(...elements.filter((element) => !element.matches(".column")));
  }
}

/** @param {Place} name */
function newPlace(name) {
  const kind = name === "home" ? "home" : Number(name) ? "column" : "cell";
  const slots =
    kind === "home"
      ? [...SUITS].map((suit) => make("div", `foundation suit-${suit}`, suitElement(suit, "pip")))
      : [];
  const spot = make("div", "spot", ...slots);
  spot.setAttribute("role", "button");
  spot.tabIndex = -1;
  const element = make("div", `place ${kind}`, spot);
  element.dataset.place = name;
  element.setAttribute("role", "group");
  return element;
}

/**
 * The place and the card that an event happened on.
 * @param {EventTarget | null} target
 */
export function under(target) {
  /** @type {(selector: string) => HTMLElement | null} */
  const closest = (selector) => (target instanceof Element ? target.closest(selector) : null);
  return { place: closest("[data-place]")?.dataset.place, card: closest("[data-card]")?.dataset.card };
}
