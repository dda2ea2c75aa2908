// Results beside their source. The browser holds what was read, so the server need keep nothing.

import { $, complain, latest, offerActions, post } from "./common.js";
import { forgetLink } from "./links.js";

let documents = [];
let words = null; // until the slider is moved, the length follows the text
let texts = {};

function request() {
  return { documents, words, query: $("query").value.trim() || null, method: $("method").value, compare: $("compare").value || null };
}

const refresh = latest(async () => {
  const asked = request();
  if (!asked.documents.length) return;
  const view = await (await post("/page/reading", asked)).json();
  if (asked.documents !== documents) return;
  // The server has escaped the document's text in these.
  $("title").innerHTML = view.title;
  $("results").innerHTML = view.results;
  const { scrollTop } = $("source");
  $("source").innerHTML = view.source;
  $("source").scrollTop = scrollTop;
  texts = view.texts;
  $("words").max = view.most;
  if (words === null) $("words").value = view.words;
  forgetLink();
  complain("");
});

export async function showReading(chosen) {
  documents = chosen;
  words = null;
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
