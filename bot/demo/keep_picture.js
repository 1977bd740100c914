
// The preview empties an edited message and then fetches its picture, so the board would blink and the
// buttons jump at every move. Show the old picture until the new one is ready.
{
  const lastShown = new WeakMap();
  const seen = new WeakSet();
  new MutationObserver(() => {
    for (const picture of document.querySelectorAll(".channel-message img.embed-image")) {
      if (seen.has(picture)) continue;
      seen.add(picture);
      const message = picture.closest(".channel-message");
      const old = lastShown.get(message);
      if (old) {
        picture.style.display = "none";
        picture.before(old);
      }
      picture.addEventListener("load", () => {
        old?.remove();
        picture.style.display = "";
        lastShown.set(message, picture);
      });
    }
  }).observe(document.body, { childList: true, subtree: true });
}
