// Every word reaches the page through here, as text and never as markup.

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const SQUARES = {
  "⬜": "#b0b0b080",
  "⬛": "transparent",
  "🟩": "#5fd068",
  "🟨": "#ffcc40",
  "🟧": "#ff9440",
  "🟥": "#ff6a55",
  "🟦": "#5ab0ff",
};
const ANY_SQUARE = new RegExp(`(${Object.keys(SQUARES).join("|")})`, "u");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => stillness.matches;

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string | undefined)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== undefined));
  return element;
}

/**
 * Results come as emoji squares, which not every system has a font for.
 * @param {string} text
 */
export function withSquares(text) {
  return text.split(ANY_SQUARE).map((piece) => {
    if (!Object.hasOwn(SQUARES, piece)) return piece;
    const square = make("i", "square", piece);
    square.style.setProperty("--square", SQUARES[piece] ?? "");
    return square;
  });
}

/**
 * Writing an attribute costs a style recalculation even when it is the same.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number | undefined>} lengths by CSS property; undefined removes one
 */
export function setPixels(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    const value = pixels === undefined ? "" : `${Math.round(pixels * 2) / 2}px`;
    if (element.style.getPropertyValue(name) !== value) element.style.setProperty(name, value);
  }
}

/**
 * One of the symbols in index.html.
 * @param {string} name
 * @param {string} className
 */
export function picture(name, className) {
  return shape("svg", { class: className, "aria-hidden": "true" }, shape("use", { href: `#${name}` }));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Tell a screen reader.
 * @param {string} sentence
 */
export function announce(sentence) {
  const log = part("said");
  log.append(make("p", "", sentence));
  if (log.childElementCount > 5) log.firstElementChild?.remove();
}
