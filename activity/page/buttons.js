// Buttons as the server describes them.

/** @import { Button } from "./protocol.js" */
import { make, picture } from "./dom.js";

/**
 * @param {Button} button
 * @param {(button: Button) => void} pressed
 */
export function buttonElement(button, pressed) {
  const icon = button.icon ? picture(button.icon, "icon") : undefined;
  const detail = button.detail ? make("small", "", button.detail) : undefined;
  const element = make("button", button.style, icon, make("span", "", button.label, detail));
  element.type = "button";
  element.onclick = () => pressed(button);
  // Not `disabled`, which would drop the focus, and refuse an Undo of a move that is still on its way.
  if (button.disabled) element.setAttribute("aria-disabled", "true");
  if (button.spoken) element.setAttribute("aria-label", button.spoken);
  if (button.key) element.setAttribute("aria-keyshortcuts", button.key);
  if (button.on !== undefined) element.setAttribute("aria-pressed", `${button.on}`);
  if (button.device?.name === "felt") element.dataset.felt = button.device.value;
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Buttons that have not changed are left alone, so that a press survives an update from the server.
 * @param {HTMLElement} row
 * @param {Button[]} buttons
 * @param {(button: Button) => void} pressed
 */
export function drawRow(row, buttons, pressed) {
  buttons.forEach((button, at) => {
    const old = row.children[at];
    if (old && drawn.get(old) === JSON.stringify(button)) return;
    const element = buttonElement(button, pressed);
    const hadFocus = old === document.activeElement;
    drawn.set(element, JSON.stringify(button));
    if (old) old.replaceWith(element);
    else row.append(element);
    if (hadFocus) element.focus();
  });
  for (const spare of [...row.children].slice(buttons.length)) spare.remove();
}
