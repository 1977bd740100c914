// Who is sitting down: the holder of a link, of a session, or whoever Discord says has opened the Activity.

/** @import { Hello, Update } from "./wire.js" */
import { opening } from "./words.js";

const KEY = "bastion-session";
const PATIENCE_WITH_DISCORD = 15_000;

export class Entry {
  /** @type {Hello} */
  hello = {};
  /** @type {import("./sdk/discord.js").DiscordSDK | undefined} */
  #discord;

  async prepare() {
    const link = location.hash.slice(1);
    if (opening.application && new URLSearchParams(location.search).has("frame_id")) {
      this.hello = await this.#askDiscord(opening.application);
    } else if (link) {
      history.replaceState(null, "", location.pathname);
      this.hello = { link };
    } else {
      // This tab's own session comes first, since two people may share a browser.
      const kept = stores().map((store) => store.getItem(KEY));
      this.hello = { session: kept.find(Boolean) ?? "" };
    }
  }

  /** @param {Update} update */
  admitted({ session, access_token }) {
    if (!session) return;
    this.hello = { session };
    if (!this.#discord) for (const store of stores()) store.setItem(KEY, session);
    // The server has the player's word from Discord already, so play goes on even if this fails.
    else if (access_token) this.#discord.commands.authenticate({ access_token }).catch(() => {});
  }

  /** @param {string} application */
  async #askDiscord(application) {
    const { DiscordSDK } = await import("./sdk/discord.js");
    const discord = new DiscordSDK(application, { disableConsoleLogOverride: true });
    this.#discord = discord;
    await Promise.race([discord.ready(), new Promise((_, fail) => setTimeout(fail, PATIENCE_WITH_DISCORD))]);
    const { code } = await discord.commands.authorize({
      client_id: application,
      response_type: "code",
      state: "",
      prompt: "none",
      scope: ["identify"],
    });
    return { code, instance: discord.instanceId };
  }
}

function stores() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return []; // the browser blocks site data, so the session lasts until a reload
  }
}
