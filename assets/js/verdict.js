// The verdict on a paste. What is on view must not outlast the settings that it was made under.

let isNew = false;

afterDraw = () => {
  const changes = element.querySelector(".rs-changes");
  (changes ?? (isNew && element.querySelector("[role=status], [role=alert]")))?.scrollIntoView?.({ block: "nearest", behavior: "smooth" });
  isNew = false;
};

window.addEventListener("paste-given", () => {
  isNew = true;
  ask();
});
for (const name of ["strict-changed", "household-changed"]) window.addEventListener(name, () => turn && ask());
