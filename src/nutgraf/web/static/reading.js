// Results beside their source. The browser holds what was read, so the server need keep nothing.

import { $, complain, latest, offerActions, post } from "./common.js";
import { forgetLink } from "./links.js";

let documents = [];
let words = null; // until the slider is moved, the length follows the text
let places = null; // of the keywords and the brief, once they are known
let texts = {};

function request() {
  return { documents, places, words, query: $("query").value.trim() || null, method: $("method").value, compare: $("compare").value || null };
}

// Only the paragraphs whose highlights changed are laid out again, and the reader's place is kept.
function redraw(pane, html) {
  const fresh = [...Object.assign(document.createElement("div"), { innerHTML: html }).children];
  const old = [...pane.children];
  if (old.length !== fresh.length) pane.innerHTML = html;
  else fresh.forEach((block, n) => block.isEqualNode(old[n]) || old[n].replaceWith(block));
}

const refresh = latest(async () => {
  const asked = request();
  if (!asked.documents.length) return;
  const view = await (await post("/page/reading", asked)).json();
  if (asked.documents !== documents) return;
  // The server has escaped the document's text in these.
  $("title").innerHTML = view.title;
  for (const id of ["summary", "second"]) $(id)?.remove();
  $("results").insertAdjacentHTML("afterbegin", Object.values(view.panels).join(""));
  redraw($("source"), view.source);
  Object.assign(texts, view.texts);
  places ??= view.places;
  $("words").max = view.most;
  if (words === null) $("words").value = view.words;
  forgetLink();
  complain("");
});

export async function showReading(chosen) {
  documents = [...chosen];
  words = places = null;
  texts = {};
  $("query").value = "";
  $("length").textContent = "to suit the text";
  for (const id of ["title", "results", "source"]) $(id).replaceChildren();
  await refresh();
}

$("controls").addEventListener("input", ({ target }) => {
  if (target === $("words")) {
    words = target.valueAsNumber;
    $("length").textContent = `up to ${words} words`;
  }
  refresh();
});
$("controls").addEventListener("submit", (event) => event.preventDefault());
offerActions($("reading"), (part, format) => post("/page/export", { ...request(), part, format }), (part) => texts[part]);
