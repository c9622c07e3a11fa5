// Saving an upload. Each new upload gets a fresh form, in place of what was said of the last.

afterDraw = () => element.querySelector(".rs-note") && window.dispatchEvent(new Event("collection-changed"));
window.addEventListener("upload-changed", () => ask());
