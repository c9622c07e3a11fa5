// The household's needs. They are kept in this browser alone, and go with each request of every panel.

function keep() {
  storage[HOUSEHOLD] = `${fields()}`;
  window.dispatchEvent(new Event("household-changed"));
}
const close = () => element.querySelector("details").removeAttribute("open");

element.addEventListener("change", keep);
element.addEventListener("submit", close);
element.addEventListener("keydown", (event) => event.key === "Escape" && close());
document.addEventListener("click", (event) => element.contains(event.target) || close());
window.addEventListener("storage", ({ key }) => key === HOUSEHOLD && window.dispatchEvent(new Event("household-changed")));
window.addEventListener("household-changed", () => ask());

// A tick on the blank form would overwrite what is stored.
afterDraw = () => (element.inert = false);
element.inert = Boolean(storage[HOUSEHOLD]);
if (element.inert) ask();
