// The dialog for menus, settings and questions.

/** @import { Action, Button, Group, Panel } from "./protocol.js" */
import { buttonElement } from "./buttons.js";
import { choose, isChosen } from "./device.js";
import { announce, make, part, withSquares } from "./dom.js";
import { isSecondTap } from "./double_tap.js";
import { say } from "./words.js";

const LONGEST_TEXT = 2000;

export class Dialog {
  #element = /** @type {HTMLDialogElement} */ (part("panel"));
  #error = make("p", "error");
  #act;
  /** @type {Panel | undefined} */
  #panel;

  /**
   * @param {(action: Action) => void} act
   * @param {() => void} onClose
   */
  constructor(act, onClose) {
    this.#element.addEventListener("close", onClose);
    this.#act = act;
    this.#error.setAttribute("role", "alert");
    // Not a click: the one that follows the tap that opened the panel would close it.
    this.#element.addEventListener(
      "pointerdown",
      ({ target }) => target === this.#element && !isSecondTap() && this.close(),
    );
  }

  get isOpen() {
    return this.#element.open;
  }

  /** The game that the open question is about. */
  get scene() {
    return this.isOpen ? this.#panel?.scene : undefined;
  }

  /** @param {Panel} panel */
  show(panel) {
    this.#panel = panel;
    this.#element.classList.toggle("question", Boolean(panel.scene));
    const controls = () => [...this.#element.querySelectorAll("button")];
    const isSame = this.isOpen && this.#element.querySelector("h2")?.textContent === panel.title;
    const focused = isSame ? controls().findIndex((each) => each.matches(":focus")) : -1;
    const title = make("h2", "", panel.title);
    title.id = "panel-title";
    const close = buttonElement({ label: "", icon: "close" }, () => this.close());
    close.setAttribute("aria-label", say("close"));
    this.#error.textContent = "";
    const lines = panel.lines.map((line) => make("p", "", ...withSquares(line)));
    if (panel.keys) lines.push(make("p", "keys", panel.keys));
    const picture = panel.picture && Object.assign(make("img"), panel.picture);
    const table = panel.rows?.length ? make("table", "", ...panel.rows.map(tableRow)) : undefined;
    const copy = panel.copy ? copyBox(panel.copy) : undefined;
    const tabs = panel.tabs && this.#group({ buttons: panel.tabs });
    tabs?.classList.add("tabs");
    const figure = (picture ?? table) && make("div", "figure-box", picture, table);
    const words = lines.length || copy ? make("div", "words", ...lines, copy) : undefined;
    const groups = panel.groups.map((group) => this.#group(group));
    const scrolled = isSame ? this.#element.scrollTop : 0;
    const top = make("div", "top", title, close, this.#error);
    this.#element.replaceChildren(make("div", "sheet", top, tabs, figure, words, ...groups));
    if (!this.isOpen) this.#element.showModal();
    this.#element.scrollTop = scrolled;
    (controls()[focused] ?? close).focus({ preventScroll: true });
  }

  /** @param {string} reason */
  showError(reason) {
    this.#error.textContent = reason;
  }

  close() {
    this.#element.close();
  }

  /** @param {Group} group */
  #group({ label, buttons = [], calendar, field }) {
    const elements = buttons.map((button) =>
      buttonElement(button.device ? { ...button, on: isChosen(button.device) } : button, () =>
        this.#press(button),
      ),
    );
    const heading = label ? make("h3", "", label) : undefined;
    const before = calendar ? [...calendar.weekdays, ...Array(calendar.blanks).fill("")] : [];
    const cells = [...before.map((text) => make("span", "", text)), ...elements];
    const row = cells.length ? make("div", calendar ? "calendar" : "choices", ...cells) : undefined;
    return make("div", "group", heading, row, field && this.#form(field));
  }

  /** @param {Button} field */
  #form(field) {
    const input = Object.assign(make("input"), {
      required: true,
      maxLength: LONGEST_TEXT,
      autocomplete: "off",
    });
    const submit = make("button", "", field.label);
    const form = make("form", "", make("label", "", field.detail, input), submit);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (field.action) this.#act({ ...field.action, text: input.value });
    };
    return form;
  }

  /** @param {Button} button */
  #press({ action, device, disabled }) {
    if (disabled) return;
    if (device && this.#panel) {
      choose(device);
      return this.show(this.#panel);
    }
    if (!action || action.card) this.close();
    if (action) this.#act(action);
  }
}

/** @param {string} text */
function copyBox(text) {
  const box = make("pre", "", ...withSquares(text));
  const button = buttonElement({ label: say("copy") }, () => {
    // The clipboard's own API is closed to a framed page and to plain HTTP.
    getSelection()?.selectAllChildren(box);
    if (!document.execCommand("copy")) return;
    getSelection()?.removeAllRanges();
    button.textContent = say("copied");
    announce(say("copied"));
  });
  return make("div", "group", box, button);
}

/** @param {NonNullable<Panel["rows"]>[number]} row */
function tableRow({ cells, own }) {
  return make(
    "tr",
    own ? "own" : "",
    ...cells.map((cell) => make("td", "", make("bdi", "", ...withSquares(cell)))),
  );
}
