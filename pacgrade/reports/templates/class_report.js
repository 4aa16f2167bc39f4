"use strict";
// Sorts and searches the table of students. Without this script the whole table shows.
const table = document.getElementById("roll");
const search = document.getElementById("search");
const showAll = document.getElementById("show-all");
const headers = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const students = [...table.tBodies[0].rows].map((row) => {
  const values = [...row.cells].map((cell) => cell.textContent.trim());
  return { row, values, text: fold(values.join(" ")) };
});
// Laying out thousands of rows would make every keystroke slow.
let limit = Number(table.dataset.firstRows);

function show() {
  const words = fold(search.value).split(/\s+/);
  let found = 0;
  for (const { row, text } of students) {
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden) found += 1;
    row.classList.toggle("beyond", found > limit);
  }
  showAll.hidden = found <= limit;
  document.getElementById("shown").textContent =
    `Showing ${Math.min(found, limit).toLocaleString("en")} of ${found.toLocaleString("en")}` +
    (found < students.length ? " found." : ".");
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const column = header.cellIndex;
  students.sort((one, other) => {
    const [a, b] = [one.values[column], other.values[column]];
    // An unknown score is not a zero: it goes last in either order.
    return (a === "") - (b === "") || sign * compare(a, b);
  });
  for (const each of headers) each.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = table.tBodies[0];
  body.replaceChildren();
  for (const { row } of students) body.append(row);
  show();
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}
search.addEventListener("input", show);
showAll.addEventListener("click", () => {
  limit = Infinity;
  show();
});
document.getElementById("controls").hidden = false;
show();

// Paper has nothing to click, so the lists that matter most are opened for it.
let openedToPrint = [];
addEventListener("beforeprint", () => {
  openedToPrint = [...document.querySelectorAll(":is(.concern, .rest):not([open])")];
  for (const details of openedToPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedToPrint) details.open = false;
});
