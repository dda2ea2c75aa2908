// A patient's history, from all the files as one record.

import { $, complain, latest, offerActions, post } from "./common.js";

let files = [];
let reading = {};
let text = "";

function call(path, format) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return post(path, form, { ...reading, words: $("extent").value, date_order: $("order").value, format });
}

const refresh = latest(async () => {
  const asked = files;
  $("digest").replaceChildren();
  text = "";
  if (!asked.length) return;
  const view = await (await call("/page/history")).json();
  // One patient's history must never appear under another's files.
  if (asked !== files) return;
  $("digest").innerHTML = view.html;
  text = view.text;
  complain("");
});

export async function showHistory(chosen, { text_column, encoding } = {}) {
  files = chosen;
  reading = { text_column, encoding };
  $("record").reset();
  $("digest").replaceChildren();
  await refresh();
}

$("record").addEventListener("input", refresh);
offerActions($("history"), (part, format) => call("/api/history", format), () => text);
