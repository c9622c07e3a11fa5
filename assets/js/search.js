// The Search tab: it keeps the address bar and the Back button in step with what is on view.

let isArriving = true; // the next answer is for an address that is in the history already
let scrollFrom = null; // where to move once a clicked link has its answer: the top, or the first new card

const arrive = (action) => ask({ link: location.search, action, drawn: `${fields()}` });

afterDraw = () => {
  if (scrollFrom) all(".rs-card h3 a")[scrollFrom]?.focus({ preventScroll: true });
  if (scrollFrom === 0) window.scrollTo({ top: 0 });
  if (!isRecipeAddress()) showSearchAddress(isArriving ? "replaceState" : "pushState");
  [isArriving, scrollFrom] = [false, null];
  if ("unrefined" in page()) refine();
};

function showSearchAddress(method) {
  showAddress(method);
  const query = new URLSearchParams(link).get("q");
  document.title = query ? `${query} · Recipe Search` : "Recipe Search";
}

function comeBack() {
  showSearchAddress("pushState");
  window.dispatchEvent(new Event("popstate"));
}

element.addEventListener("click", (event) => {
  const followed = event.target.closest("a[data-follow]");
  if (followed && isPlainClick(event)) scrollFrom = followed.id === "more" ? all("#hits .rs-card").length : 0;
  if (event.target.matches("[href='#near-misses']")) {
    event.preventDefault(); // It is no place in the history.
    element.querySelector("#near-misses").scrollIntoView({ behavior: "smooth" });
  }
  if (event.target.closest("#filters-toggle")) element.toggleAttribute("data-filters");
});

window.addEventListener("popstate", () => {
  if (isRecipeAddress()) return;
  if (`${new URLSearchParams(location.search)}` === `${new URLSearchParams(link)}`) return showSearchAddress("replaceState");
  isArriving = true;
  arrive("");
});
window.addEventListener("recipe-closed", comeBack);
document.addEventListener("click", (event) => {
  const followed = event.target.closest("a[data-search]"); // a search offered by another part of the page
  if (!followed || !isPlainClick(event)) return;
  event.preventDefault();
  ask({ link: followed.getAttribute("href"), drawn: `${fields()}` });
  comeBack();
  document.querySelector("#tabs [role=tab][data-tab-id=search]").click();
  [isArriving, scrollFrom] = [true, 0];
});
window.addEventListener("collection-picked", ({ detail }) => turn && detail !== page().collection && ask({ action: "pick" }));
window.addEventListener("search-start-again", () => ask({ link: "?", action: "follow" }));
for (const name of ["household-changed", "collection-changed"]) window.addEventListener(name, () => ask());

arrive("load");
if (!location.search && matchMedia("(hover: hover)").matches) element.querySelector("#query").focus();
