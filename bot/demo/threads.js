
// Added to the preview's messages.js, which only names a message's thread. Put a button there that opens
// it, and add a way back. Both type /thread, since the page has no other way to ask for a channel.
{
  const type = (command) => {
    const input = document.getElementById("channel-composer-input");
    input.value = `${command} `;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    document.getElementById("channel-composer").requestSubmit();
  };
  const button = (label, command) => {
    const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    element.style.cssText = "font: inherit; color: #79c0ff; background: none; border: 0; cursor: pointer";
    element.addEventListener("click", () => type(command));
    return element;
  };

  const render = renderMessage;
  renderMessage = (element, message, ...rest) => {
    const result = render(element, message, ...rest);
    const label = `Open thread (${message.thread?.message_count})`;
    element.querySelector(".thread-summary")?.replaceChildren(button(label, `/thread ${message.id}`));
    return result;
  };

  const name = document.getElementById("channel-name");
  const back = button("Close thread", "/thread");
  back.hidden = true;
  document.querySelector(".channel-header").append(back);
  new MutationObserver(() => {
    back.hidden = name.textContent === CHANNEL_NAME;
  }).observe(name, { childList: true });
}
