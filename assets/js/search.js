// Runs once for the Search tab's results, as gr.HTML's js_on_load: Gradio supplies `element`,
// `trigger` and `watch`. It follows links without a page load and keeps the address bar in step.

let followed = null; // the link that was clicked, until its answer arrives
let arriving = true; // the next answer is for an address that is in the history already

element.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-search]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  const extending = new URLSearchParams(link.search).has("k") && link.matches(".rs-more");
  followed = { from: extending ? element.querySelectorAll(".rs-card").length : 0 };
  trigger("select", { link: link.getAttribute("href") });
});

window.addEventListener("popstate", () => {
  arriving = true;
  trigger("select", { link: location.search });
});

window.addEventListener("search-start-again", () => trigger("select", { link: "?" }));

watch("value", () => {
  const link = element.querySelector("[data-link]")?.dataset.link;
  if (link === undefined) return;
  // The page is redrawn by patching, so an open recipe would stay open under another's name.
  if (!followed?.from) element.querySelectorAll("details[open]").forEach((recipe) => (recipe.open = false));

  const wanted = new URLSearchParams(link);
  const theme = new URLSearchParams(location.search).get("__theme");
  if (theme) wanted.set("__theme", theme);
  if (`?${wanted}` !== location.search) {
    history[arriving ? "replaceState" : "pushState"](null, "", `?${wanted}`);
    // A Space shows the app in a frame, and copies this to its own address bar.
    if (window.parent !== window) window.parent.postMessage({ queryString: `${wanted}` }, "https://huggingface.co");
  }
  const query = wanted.get("q");
  document.title = query ? `${query} · Recipe Search` : "Recipe Search";

  // The link that had the keyboard's focus has gone, so give it to what took its place.
  if (followed?.from) {
    element.querySelectorAll(".rs-card summary")[followed.from]?.focus({ preventScroll: true });
  } else if (followed) {
    element.querySelector(".rs-heading")?.focus({ preventScroll: true });
    window.scrollTo({ top: 0 });
  }
  followed = null;
  arriving = false;
});
