// The connection to the server, which comes back by itself.

/** @import { Action, Update } from "./protocol.js" */
/** @import { SignIn } from "./sign_in.js" */
import { say } from "./words.js";

const FIRST_RETRY = 400;
const LAST_RETRY = 8000;
const SIGN_IN_TIMEOUT = 20_000;
const LONG_ABSENCE = 30_000;
const MOST_FAILED_SIGN_INS = 4;

export class Connection {
  isUp = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #retry = FIRST_RETRY;
  #isOver = false;
  #failedSignIns = 0;
  #notBefore = 0;
  #isAuthorizing = false;
  /** @type {Action | undefined} */
  #reopen;
  #signIn;
  #onUpdate;
  #onLost;

  /**
   * @param {SignIn} signIn
   * @param {(update: Update) => void} onUpdate
   * @param {() => void} onLost
   */
  constructor(signIn, onUpdate, onLost) {
    this.#signIn = signIn;
    this.#onUpdate = onUpdate;
    this.#onLost = onLost;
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
   * @param {number} timeout milliseconds without an answer, after which the connection counts as lost
   */
  send(request, timeout) {
    this.notify(request);
    this.#after(timeout, () => this.#drop());
  }

  /** @param {object} message one that needs no answer */
  notify(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  async #connect() {
    if (this.#isOver || this.#isAuthorizing) return;
    if (Date.now() < this.#notBefore) return this.#after(this.#notBefore - Date.now(), () => this.#connect());
    this.#close();
    clearTimeout(this.#timer);
    this.#isAuthorizing = true;
    // The SDK's error is the operator's only clue to what is wrong in the Developer Portal.
    const hello = await this.#signIn.hello().catch((error) => console.error("Discord sign-in:", error));
    this.#isAuthorizing = false;
    if (!hello) return this.#receive({ end: say("notSignedIn") });
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      socket.send(JSON.stringify({ ...hello, reopen: this.#reopen }));
      this.#signIn.sent();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#after(SIGN_IN_TIMEOUT, () => this.#drop());
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.retry_after !== undefined) {
      this.#notBefore = Date.now() + update.retry_after * 1000;
      if (++this.#failedSignIns >= MOST_FAILED_SIGN_INS) update.end = say("notSignedIn");
    }
    if (update.answer || update.session || update.end) clearTimeout(this.#timer);
    this.#signIn.onUpdate(update);
    if (update.session) this.isUp = true;
    if (update.scene) [this.#retry, this.#reopen] = [FIRST_RETRY, update.scene.reopen];
    if (update.end) {
      this.#isOver = true;
      this.#close();
    }
    this.#onUpdate(update);
  }

  #drop() {
    if (this.#isOver) return;
    this.#close();
    this.#onLost();
    // At random, so that a restarted bot does not meet every table at once.
    this.#after(this.#retry * (0.5 + Math.random() / 2), () => this.#connect());
    this.#retry = Math.min(this.#retry * 1.6, LAST_RETRY);
  }

  #close() {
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
