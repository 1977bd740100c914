// Choices that belong to this device and not to the player's account: the felt, and sound.

/** @type {Record<string, string>} */
const chosen = { felt: "green", sound: "on" };

for (const name of Object.keys(chosen))
  chosen[name] = stores()[1]?.getItem(`bastion-${name}`) ?? chosen[name] ?? "";
document.documentElement.dataset.felt = chosen.felt;

/** @param {{name: string, value?: string}} choice */
export const isChosen = ({ name, value = "on" }) => chosen[name] === value;

/** @param {{name: string, value?: string}} choice without a value, a switch to flip */
export function choose({ name, value = isChosen({ name }) ? "off" : "on" }) {
  chosen[name] = value;
  document.documentElement.dataset.felt = chosen.felt;
  stores()[1]?.setItem(`bastion-${name}`, value);
}

/** This tab's storage, and the browser's. */
export function stores() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return []; // the browser blocks site data, so nothing outlasts a reload
  }
}
