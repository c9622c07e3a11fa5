// The caterer's table. A new file is read afresh, whatever sheets and columns were chosen for the last.

window.addEventListener("sheet-given", ({ detail }) => {
  draw("");
  ask({ link: typeof detail === "string" ? detail.trim() : "" });
});
for (const name of ["strict-sheet-changed", "household-changed"]) window.addEventListener(name, () => turn && ask());
