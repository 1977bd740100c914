// The connection to the server, which comes back by itself.

/** @import { Update } from "./wire.js" */
/** @import { Entry } from "./entry.js" */

const FIRST_RETRY = 400;
const LAST_RETRY = 8000;
const PATIENCE_TO_SIT = 20_000;
const LONG_ABSENCE = 30_000;

export class Line {
  isUp = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #retry = FIRST_RETRY;
  #isOver = false;
  #entry;
  #heard;
  #lost;

  /**
   * @param {Entry} entry
   * @param {(update: Update) => void} heard
   * @param {() => void} lost
   */
  constructor(entry, heard, lost) {
    this.#entry = entry;
    this.#heard = heard;
    this.#lost = lost;
  }

  start() {
    let hiddenAt = Number.POSITIVE_INFINITY;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.isUp || this.#connect());
    // A phone that has slept holds a dead socket without knowing it.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (Date.now() - hiddenAt > LONG_ABSENCE) this.#connect();
    });
    this.#connect();
  }

  /**
   * @param {object} request
   * @param {number} patience milliseconds without an answer, after which the connection counts as lost
   */
  send(request, patience) {
    this.#socket?.send(JSON.stringify(request));
    this.#after(patience, () => this.#drop());
  }

  #connect() {
    if (this.#isOver) return;
    this.#hangUp();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.#entry.hello));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#after(PATIENCE_TO_SIT, () => this.#drop());
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.answer || update.session || update.end) clearTimeout(this.#timer);
    this.#entry.admitted(update);
    if (update.session) this.isUp = true;
    if (update.scene) this.#retry = FIRST_RETRY;
    if (update.end) {
      this.#isOver = true;
      this.#hangUp();
    }
    this.#heard(update);
  }

  #drop() {
    if (this.#isOver) return;
    this.#hangUp();
    this.#lost();
    // At random, so that a restarted bot does not meet every table at once.
    this.#after(this.#retry * (0.5 + Math.random() / 2), () => this.#connect());
    this.#retry = Math.min(this.#retry * 1.6, LAST_RETRY);
  }

  #hangUp() {
    this.isUp = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}
