// The others at a group's board: who is there, and which card each is holding.

/** @import { Card, Panel, Seat } from "./protocol.js" */
/** @import { Connection } from "./connection.js" */
import { cardElement } from "./cards.js";
import { make, part } from "./dom.js";
import { say } from "./words.js";

export class Seats {
  #isSeated = false;
  /** What the others were last told that this player holds. */
  #told = "";
  #connection;

  #open;

  /**
   * @param {Connection} connection
   * @param {(panel: Panel) => void} open
   */
  constructor(connection, open) {
    this.#open = open;
    this.#connection = connection;
  }

  /** @param {Seat[]} seats */
  draw(seats) {
    this.#isSeated = seats.length > 0;
    if (!this.#isSeated) this.#told = "";
    // Isolated, so that a name written from right to left cannot reorder its neighbours.
    const names = seats.flatMap(({ name }, at) => [at ? ", " : "", make("bdi", "", name)]);
    part("seats").hidden = !this.#isSeated;
    part("seats").replaceChildren(`${say("seated")} (${seats.length}): `, ...names);
    // The line has room for only a few names.
    part("seats").onclick = () =>
      this.#open({ title: say("seated"), lines: seats.map(({ name }) => name), groups: [] });
    for (const element of part("board").querySelectorAll("[data-holder]"))
      element.removeAttribute("data-holder");
    for (const { name, holding } of seats) if (holding) cardElement(holding).dataset.holder = name;
  }

  /** @param {Card | undefined} held */
  tell(held = "") {
    if (!this.#isSeated || held === this.#told || !this.#connection.isUp) return;
    this.#told = held;
    this.#connection.notify({ holding: held });
  }
}
