// The batch table: one row a document.

import { $, post, save } from "./common.js";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
let items = [];
let rows = [];

export async function showTable(chosen) {
  items = chosen;
  rows = [];
  $("search").value = $("count").textContent = "";
  $("rows").replaceChildren();
  if (!chosen.length) return;
  const view = await (await post("/page/table", { items })).json();
  if (chosen !== items) return;
  $("rows").innerHTML = view.html;
  rows = view.rows;
  search();
}

function search() {
  const wanted = $("search").value.toLowerCase().split(/\s+/);
  const all = [...$("rows").querySelectorAll("tbody tr")];
  for (const row of all) {
    const text = row.textContent.toLowerCase();
    row.hidden = !wanted.every((word) => text.includes(word));
  }
  const shown = all.filter((row) => !row.hidden).length;
  $("count").textContent = shown < all.length ? `${shown} of ${all.length}` : shown;
}

function sort(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = $("rows").querySelector("tbody");
  const key = (row) => row.cells[header.cellIndex].textContent.trim();
  body.append(...[...body.rows].sort((a, b) => sign * collator.compare(key(a), key(b))));
}

$("search").addEventListener("input", search);
$("rows").addEventListener("click", ({ target }) => target.matches("thead button") && sort(target.parentNode));
$("xlsx").addEventListener("click", async () => save(await (await post("/page/xlsx", { rows })).blob(), "nutgraf.xlsx"));
