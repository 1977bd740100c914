// The one switch for sound and vibration. Their code is fetched after the first board is on show.

import { isChosen } from "./device.js";

/** @type {typeof import("./sound/sounds.js") | undefined} */
let sounds;

export async function loadSounds() {
  sounds = await import("./sound/sounds.js").catch(() => undefined);
  for (const type of ["pointerup", "keydown"]) addEventListener(type, () => isOn() && sounds?.unlock(), true);
}

/** @type {typeof import("./sound/sounds.js").play} */
export function play(...sound) {
  // A table that only follows moves made in Discord stays silent.
  if (isOn() && document.hasFocus()) sounds?.play(...sound);
}

const isOn = () => isChosen({ name: "sound" });
