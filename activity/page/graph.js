// A review's graph of the moves still needed. It is a slider: a tap or a key goes to that turn.

/** @import { Action, Graph } from "./protocol.js" */
import { part, shape } from "./dom.js";

/** In percent of the height. A lost position is drawn at the very top, above any number. */
const [HIGHEST, LOWEST] = [24, 92];
/** A tap within this many pixels of a mistake means that mistake. */
const NEAR = 12;

export class GraphView {
  #element = part("graph");
  /** @type {Graph | undefined} */
  #graph;
  #turn = 0;
  #act;

  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.#act = act;
    this.#element.addEventListener("click", (event) => this.#tap(event));
    this.#element.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Graph | undefined} graph
   * @param {boolean} isAhead whether a later turn has been asked for since
   */
  draw(graph, isAhead) {
    if (graph && !isAhead) this.#turn = graph.at;
    if (graph === this.#graph) return;
    this.#graph = graph;
    this.#element.hidden = !graph;
    if (!graph) return;
    const { values, mistakes, at, label } = graph;
    const [last, most] = [Math.max(values.length - 1, 1), Math.max(1, ...values.map((each) => each ?? 0))];
    const x = (/** @type {number} */ turn) => (100 * turn) / last;
    const y = (/** @type {number} */ turn) => {
      const value = values[turn];
      return typeof value === "number" ? LOWEST - ((LOWEST - HIGHEST) * value) / most : 8;
    };
    const line = values.map((_, turn) => `${x(turn)} ${y(turn)}`).join(" ");
    const lost = values.flatMap((value, turn) =>
      value === null ? [`M${x(turn - 1)} 0H${x(turn)}V100H${x(turn - 1)}z`] : [],
    );
    /** @type {(turn: number, kind: string, r: number) => SVGElement} */
    const dot = (turn, kind, r) => shape("circle", { class: kind, cx: `${x(turn)}%`, cy: `${y(turn)}%`, r });
    const stretched = shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("path", { class: "area", d: `M0 100 ${line}V100z` }),
      shape("path", { class: "lost", d: lost.join("") }),
      shape("path", { class: "line", d: `M${line}` }),
      shape("path", { class: "now", d: `M${x(at)} 0V100` }),
    );
    const dots = [...mistakes.map((turn) => dot(turn, "mistake", 5)), dot(at, "here", 3)];
    this.#element.replaceChildren(shape("svg", { "aria-hidden": "true" }, stretched, ...dots), label);
    for (const [name, value] of Object.entries({ label, valuemax: values.length - 1, valuenow: at }))
      this.#element.setAttribute(`aria-${name}`, `${value}`);
  }

  /** @param {MouseEvent} event */
  #tap({ clientX }) {
    const box = this.#element.firstElementChild?.getBoundingClientRect();
    if (!this.#graph || !box) return;
    const step = box.width / Math.max(this.#graph.values.length - 1, 1);
    const turn = (clientX - box.x) / step;
    const [nearest] = [...this.#graph.mistakes].sort((a, b) => Math.abs(a - turn) - Math.abs(b - turn));
    this.#go(nearest !== undefined && Math.abs(nearest - turn) * step < NEAR ? nearest : Math.round(turn));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [turn, mistakes] = [this.#turn, this.#graph?.mistakes ?? []];
    const to = {
      ArrowLeft: turn - 1,
      ArrowDown: turn - 1,
      ArrowRight: turn + 1,
      ArrowUp: turn + 1,
      PageUp: mistakes.find((each) => each > turn) ?? turn,
      PageDown: mistakes.filter((each) => each < turn).at(-1) ?? turn,
      Home: 0,
      End: Number.POSITIVE_INFINITY,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    this.#go(to);
  }

  /** @param {number} turn */
  #go(turn) {
    if (!this.#graph) return;
    const number = Math.min(Math.max(turn, 0), this.#graph.values.length - 1);
    if (number === this.#turn) return;
    this.#turn = number;
    this.#act({ ...this.#graph.action, number });
  }
}
