// Fits the ten columns to the screen: in one row or two, with each long column squeezed only as far as it must be.

import { part, setPixels } from "./dom.js";

/** With less of each card showing than this, two rows give way to one. They come back at the second figure. */
const [LEAST_STEP, ROOMY_STEP] = [14, 18];

export class Columns {
  #element = part("columns");
  #area = { width: 0, height: 0, mostRows: 1, mostStrip: 0.5, tall: 1.4 };
  #rows = 2;
  /** @type {number[]} */
  #counts = [];

  /** @param {() => void} onResize */
  constructor(onResize) {
    new ResizeObserver(() => {
      this.#measure();
      this.fit(this.#counts);
      onResize();
    }).observe(this.#element);
  }

  /** @param {number[]} counts how many cards each column has */
  fit(counts) {
    this.#counts = counts;
    if (!this.#area.height) this.#measure();
    const { width, height, mostRows } = this.#area;
    const half = counts.length / 2;
    const inTwoRows = this.#sizes(2);
    const splits = counts
      .slice(0, half)
      .map((upper, at) => split(height, upper, counts[half + at] ?? 0, inTwoRows));
    const needed = this.#rows === 2 ? LEAST_STEP : ROOMY_STEP;
    this.#rows = mostRows === 2 && splits.every(({ step }) => step >= needed) ? 2 : 1;
    const sizes = this.#sizes(this.#rows);
    const across = counts.length / this.#rows;
    const { card, label, index } = sizes;
    setPixels(this.#element, { "font-size": card });
    counts.forEach((count, at) => {
      const line = this.#rows === 2 ? (splits[at % across]?.at ?? 0) : height;
      const [y, span] = at < across ? [0, line] : [line, height - line];
      const column = /** @type {HTMLElement} */ (this.#element.children[at]);
      const { tall, step } = squeeze(span, count, sizes);
      column.classList.toggle("short", tall < card * 0.95);
      column.classList.toggle("low", tall < card * 1.24);
      const box = { left: ((at % across) * width) / across, top: y, width: width / across, height: span };
      setPixels(column, {
        ...box,
        "line-height": tall,
        "padding-top": label + step * Math.max(count - 1, 0),
      });
      column.querySelectorAll("[data-card]").forEach((each, depth) => {
        // A covered card's index shrinks with the strip that shows of it.
        const strip = depth < count - 1 && step < index * 1.08 ? step : undefined;
        position(/** @type {HTMLElement} */ (each), label + step * depth, strip, index);
      });
    });
  }

  #measure() {
    const style = getComputedStyle(this.#element);
    const { width } = this.#area;
    if (width !== this.#element.clientWidth) this.#rows = 2; // a phone that is turned starts afresh
    this.#area = {
      width: this.#element.clientWidth,
      height: this.#element.clientHeight,
      mostRows: Number(style.getPropertyValue("--most-rows")),
      tall: Number(style.getPropertyValue("--tall")),
      mostStrip: Number(style.getPropertyValue("--most-strip")),
    };
  }

  /**
   * @param {number} rows
   * @returns {Sizes}
   */
  #sizes(rows) {
    const { width, height, mostStrip, tall } = this.#area;
    const card = Math.round(
      rows === 2 ? Math.min(width * 0.182, Math.max(57, innerHeight * 0.086)) : width * 0.092,
    );
    const label = Math.round(Math.max(14, card * 0.2));
    const full = Math.round(card * tall);
    const index = Math.min(card * 0.6, 10 + card * 0.29);
    const readable = Math.max(19, card * 0.3);
    const dealt = (height / rows - label - full - 6) / 4.5;
    const strip = Math.max(readable, Math.min(dealt, Math.max(card * mostStrip, 30)));
    return { card, label, index, full, short: card * 0.7, margin: label + 5, readable, strip };
  }
}

/**
 * Without `top`, the card goes back to where the style sheet puts it.
 * @param {HTMLElement} card
 * @param {number} [top]
 * @param {number} [strip] how much of it shows, if that is too little for its index
 * @param {number} [index]
 */
export function position(card, top, strip, index = 0) {
  setPixels(card, { top });
  setPixels(/** @type {HTMLElement} */ (card.firstElementChild), {
    "font-size": strip && Math.min(index, strip * 1.08),
    "line-height": strip && strip * 0.86,
  });
}

/**
 * @typedef {object} Sizes
 * @property {number} card its width
 * @property {number} label the height of a column's number
 * @property {number} index the type size of a rank
 * @property {number} full a card's height
 * @property {number} short the least height of a top card
 * @property {number} margin all of a column's height that is not cards
 * @property {number} readable the strip of a covered card, below which the top card is shortened first
 * @property {number} strip that strip when there is room
 */

/**
 * Where a lower column starts. It stays in line with the others until one of the pair needs the room.
 * @param {number} height
 * @param {number} upper
 * @param {number} lower
 * @param {Sizes} sizes
 */
function split(height, upper, lower, { margin, short, readable }) {
  const [above, below] = [Math.max(upper - 1, 0), Math.max(lower - 1, 0)];
  const least = margin + short;
  const step = Math.min(readable, (height - 2 * least) / Math.max(above + below, 1));
  return { step, at: Math.min(Math.max(height / 2, least + step * above), height - least - step * below) };
}

/**
 * @param {number} span
 * @param {number} count
 * @param {Sizes} sizes
 */
function squeeze(span, count, { margin, full, short, readable, strip }) {
  const covered = Math.max(count - 1, 0);
  const tall = Math.max(short, Math.min(full, span - margin - readable * covered));
  return { tall, step: covered ? Math.min(strip, (span - margin - tall) / covered) : strip };
}
