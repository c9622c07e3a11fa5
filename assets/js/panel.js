// The browser's half of recipe_search/ui/panel.py. It runs once for each panel, before the panel's own
// script, as gr.HTML's js_on_load: Gradio supplies `element`, `props`, `trigger` and `watch`.

const HOUSEHOLD = "recipe-search.household";
try {
  window.storage ??= localStorage;
} catch {
  window.storage = {}; // A frame whose cookies are blocked: the household lasts until a reload.
}

let turn = 0; // counts requests; an answer to any but the newest is dropped
let link = ""; // what the next request starts from
let drawn = ""; // the fields as last drawn
let sent = new URLSearchParams(); // the fields as last sent
let isPressed = false;
let afterDraw = () => {};
const sources = new WeakMap();

const all = (selector) => [...element.querySelectorAll(selector)];
const page = () => element.querySelector("[data-link]")?.dataset ?? {};
const fields = () => new URLSearchParams(all("form").flatMap((form) => [...new FormData(form)]));
const identity = (node) => node.id || (node.name && `${node.name}=${node.matches("[type=checkbox], [type=radio], button") && node.value}`);
const isPlainClick = (event) => !(event.metaKey || event.ctrlKey || event.shiftKey);

function ask(request = {}) {
  link = request.link ?? link;
  sent = fields();
  element.setAttribute("aria-busy", "true");
  trigger("ask", { fields: `${sent}`, drawn, ...request, link, turn: ++turn, household: storage[HOUSEHOLD] ?? "" });
}

// Improve on what is drawn, in the slow queue. Any click meanwhile outdates the answer.
function refine() {
  sent = new URLSearchParams(drawn);
  trigger("refine", { link, turn, household: storage[HOUSEHOLD] ?? "" });
}

function draw(html) {
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  const caret = active?.selectionStart == null ? null : [active.selectionStart, active.selectionEnd];
  const unsent = all("[type=text], textarea").filter((box) => box.value !== (sent.get(box.name) ?? box.value));
  const typed = unsent.map((box) => [box.name, box.value]);
  const folds = all("details[id]").map((fold) => [fold.id, fold.open, sources.get(fold)]);

  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  fresh.querySelectorAll("details").forEach((fold) => sources.set(fold, fold.open));
  const old = [...element.children];
  const parts = [...fresh.children];
  old.slice(parts.length).forEach((part) => part.remove());
  parts.forEach((part, at) => {
    // A part that has not changed stays, so that a phone's keyboard or an open list does not close.
    if (old[at] && sources.get(old[at]) === part.outerHTML) return;
    sources.set(part, part.outerHTML);
    old[at] ? old[at].replaceWith(part) : element.append(part);
  });
  all("form").forEach((form) => form.reset());
  drawn = `${fields()}`;
  link = page().link ?? link;

  for (const [name, value] of typed) all(`[name="${name}"]`).forEach((box) => (box.value = value));
  for (const [id, open, wasDrawnOpen] of folds) {
    const fold = document.getElementById(id);
    if (fold && open !== wasDrawnOpen) fold.open = open;
  }
  const twin = active && identity(active) && all("[id], [name]").find((node) => identity(node) === identity(active));
  if (active && !active.isConnected) (twin || element.querySelector("[tabindex='-1']"))?.focus({ preventScroll: true });
  if (twin && caret) twin.setSelectionRange(...caret);
}

function receive() {
  const { turn: answered, html, error } = props.value;
  // Redrawing under a pressed button would swallow its click.
  if (isPressed && answered === turn) return setTimeout(receive, 50);
  if (answered !== turn) return;
  element.removeAttribute("aria-busy");
  all("[data-refusal]").forEach((refusal) => refusal.remove());
  if (error === undefined) {
    draw(html);
    return afterDraw();
  }
  const refusal = Object.assign(document.createElement("p"), { className: "rs-note rs-error", role: "alert", textContent: error });
  refusal.dataset.refusal = "";
  (document.activeElement.form ?? element.firstElementChild ?? element).append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

// Put this panel's link in the address bar.
function showAddress(method) {
  const wanted = new URL(link, location.href);
  const theme = new URLSearchParams(location.search).get("__theme");
  if (theme) wanted.searchParams.set("__theme", theme);
  if (wanted.href === location.href) return;
  history[method](method === "replaceState" ? history.state : null, "", wanted);
  // A Space shows the app in a frame, and copies this to its own address bar.
  const address = { queryString: wanted.search.slice(1), hash: wanted.hash.slice(1) };
  if (window.parent !== window) window.parent.postMessage(address, "https://huggingface.co");
}

const isRecipeAddress = () => new URLSearchParams(location.search).has("recipe") || location.hash.startsWith("#recipe=");

element.addEventListener("pointerdown", (event) => (isPressed = Boolean(event.target.closest("a, button, label, summary"))));
for (const name of ["pointerup", "pointercancel"]) window.addEventListener(name, () => setTimeout(() => (isPressed = false)));
element.addEventListener("change", (event) => event.target.matches("[data-live] *") && ask());
element.addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ action: event.submitter?.value ?? "" });
});
element.addEventListener("click", (event) => {
  const followed = event.target.closest("a[data-follow]");
  if (!followed || !isPlainClick(event)) return;
  event.preventDefault();
  ask({ link: followed.getAttribute("href"), action: "follow" });
});
watch("value", receive);
draw(props.value.html ?? "");
