// Who is playing: the holder of a link, of a session, or whoever Discord says has opened the Activity.

/** @import { Hello, Update } from "./protocol.js" */
import { stores } from "./device.js";
import { opening } from "./words.js";

const KEY = "bastion-session";
const DISCORD_TIMEOUT = 15_000;

export class SignIn {
  /** @type {Hello | undefined} */
  #hello;
  /** @type {import("./sdk/discord.js").DiscordSDK | undefined} */
  #discord;

  /** The first message of a connection. */
  async hello() {
    const isActivity = opening.application && new URLSearchParams(location.search).has("frame_id");
    this.#hello ??= isActivity ? await this.#askDiscord(opening.application ?? "") : fromBrowser();
    return this.#hello;
  }

  /** A code works only once, so the next connection needs a new one. */
  sent() {
    if (this.#hello?.code) this.#hello = undefined;
  }

  /** @param {Update} update */
  onUpdate({ session, access_token }) {
    if (!session) return;
    this.#hello = { session };
    if (!this.#discord) for (const store of stores()) store.setItem(KEY, session);
    // The server has the player's word from Discord already, so play goes on even if this fails.
    else if (access_token) this.#discord.commands.authenticate({ access_token }).catch(console.error);
  }

  /**
   * @param {string} application
   * @returns {Promise<Hello>}
   */
  async #askDiscord(application) {
    const { DiscordSDK } = await import("./sdk/discord.js");
    this.#discord ??= new DiscordSDK(application, { disableConsoleLogOverride: true });
    const silence = new Error("Discord's client did not answer the handshake.");
    const timeout = new Promise((_, fail) => setTimeout(fail, DISCORD_TIMEOUT, silence));
    await Promise.race([this.#discord.ready(), timeout]);
    const { code } = await this.#discord.commands.authorize({
      client_id: application,
      response_type: "code",
      state: "",
      prompt: "none",
      scope: ["identify"],
    });
    return { code, instance: this.#discord.instanceId };
  }
}

/** @returns {Hello} */
function fromBrowser() {
  // Another site could frame the page to trick a signed-in player into clicking.
  if (top !== self) return { session: "" };
  const link = location.hash.slice(1);
  if (link) history.replaceState(null, "", location.pathname);
  // This tab's own session comes first, since two people may share a browser.
  const kept = stores().map((store) => store.getItem(KEY));
  return link ? { link } : { session: kept.find(Boolean) ?? "" };
}
