// The recipe view. It opens over the tabs, which stay as they were until the visitor goes back.

let opener = null; // the link that opened it, and how far the page was scrolled then
let isOpening = false;

function open() {
  isOpening = true;
  ask({ link: `${location.search || "?"}${location.hash}`, drawn: `${fields()}` });
}

function close() {
  turn++;
  if (!document.body.hasAttribute("data-recipe")) return;
  document.body.removeAttribute("data-recipe");
  opener?.link.focus({ preventScroll: true });
  requestAnimationFrame(() => window.scrollTo({ top: opener?.top ?? 0 }));
}

afterDraw = () => {
  document.body.setAttribute("data-recipe", "");
  showAddress("replaceState");
  const title = element.querySelector("h2");
  if (title) document.title = `${title.textContent} · Recipe Search`;
  if (isOpening || "changed" in page()) {
    title?.focus({ preventScroll: true });
    window.scrollTo({ top: 0 });
  }
  if ("changed" in page()) window.dispatchEvent(new Event("collection-changed"));
  isOpening = false;
};

async function copy(button, text) {
  // The clipboard is closed to a page served over plain HTTP from another machine.
  if (!navigator.clipboard) return prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
}

document.addEventListener("click", (event) => {
  const followed = event.target.closest("a[data-recipe]");
  if (!followed || !isPlainClick(event)) return;
  event.preventDefault();
  opener = { link: followed, top: window.scrollY };
  link = followed.getAttribute("href");
  showAddress("pushState");
  open();
});

element.addEventListener("click", ({ target }) => {
  const { copy: text, copyLink, step } = target.dataset;
  if (text) copy(target, text);
  if (copyLink) copy(target, new URL(copyLink, location.href).href);
  if (target.id === "print") window.print();
  if (target.id === "close-recipe") opener ? history.back() : window.dispatchEvent(new Event("recipe-closed"));
  if (step) {
    const servings = element.querySelector("#servings");
    servings.value = Math.max(1, Math.round(servings.value) + Number(step));
    ask();
  }
});

window.addEventListener("popstate", () => (isRecipeAddress() ? open() : close()));
// An open editor, or the chance to undo, must outlast a change of household.
window.addEventListener("household-changed", () => isRecipeAddress() && !("held" in page()) && ask());

if (isRecipeAddress()) {
  document.body.setAttribute("data-recipe", "");
  open();
}
