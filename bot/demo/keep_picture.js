
// Added to the preview's messages.js. It empties a message to redraw it and only then fetches the picture,
// so the board would blink and the page jump at every move. Show the old picture until the new one is ready.
{
  const render = renderMessage;
  renderMessage = (element, ...rest) => {
    // The first is the one on show, even if its successor is still loading.
    const old = element.querySelector("img.embed-image");
    const result = render(element, ...rest);
    const picture = element.querySelector("img.embed-image");
    if (picture && old?.naturalWidth) {
      picture.style.display = "none";
      picture.before(old);
      picture.addEventListener("load", () => {
        if (!picture.isConnected) return; // a later redraw has taken over
        old.remove();
        picture.style.display = "";
      });
    }
    return result;
  };
}
