// Take a text or files, and open the view that suits them.

import { $, complain, post, say } from "./common.js";
import { showHistory } from "./history.js";
import { forgetLink } from "./links.js";
import { showReading } from "./reading.js";
import { showTable } from "./table.js";

const LIMIT = Number($("files").dataset.limit);
const TABS = [...$("tabs").children];

// The files, what was read from them (each item a document or a failure), and the views drawn so far.
let opened = null;

const isDocument = (item) => "document" in item;
const DRAW = {
  reading: () => showReading(opened.items.filter(isDocument).map((item) => item.document)),
  table: () => showTable(opened.items),
  history: () => showHistory(opened.files, opened.options),
};

async function show(name, draw) {
  for (const view of ["start", ...Object.keys(DRAW)]) $(view).hidden = view !== name;
  for (const tab of TABS) tab.ariaPressed = tab.dataset.view === name;
  $("new").hidden = name === "start";
  $("tabs").hidden = name === "start" || TABS.filter((tab) => !tab.hidden).length < 2;
  // The browser's Back button leads from a document to its table, and not away from the work.
  if (history.state !== name) history[history.state ? "pushState" : "replaceState"](name, "");
  complain("");
  forgetLink();
  if (name === "start") $("retry").hidden = true;
  if (name === "start") return $("text").focus();
  ($(name).querySelector(":scope > h1") ?? $(name)).focus();
  draw ??= opened.drawn.has(name) ? null : DRAW[name];
  opened.drawn.add(name);
  await draw?.();
}

// Files go one at a time, so that each has the limits to itself and a bad one costs only its own row.
async function read(file, options) {
  try {
    if (file.size > LIMIT) throw new Error(`${file.name} is over ${LIMIT / 1e6} MB, which is the limit. Use the command line.`);
    return await (await post("/page/read", file, { name: file.name, ...options })).json();
  } catch ({ message }) {
    return { items: [{ source: file.name, message }] };
  }
}

async function open(files, options = {}) {
  if (!files.length) return;
  const mine = (opened = { files, options, items: [], drawn: new Set() });
  show("start");
  let record = false;
  let article = true;
  for (const [number, file] of files.entries()) {
    say(files.length > 1 ? `Reading ${number + 1} of ${files.length}…` : "Reading…");
    const found = await read(file, options);
    if (opened !== mine) return;
    mine.items = mine.items.concat(found.items);
    record ||= found.record;
    article &&= found.article ?? true;
  }
  say("");
  const { items } = mine;
  $("retry").hidden = record || !items.some((item) => /--text-column|--encoding/.test(item.message));
  if (!record && !items.some(isDocument)) return complain(items.slice(0, 10).map((item) => item.message).join("\n"));
  const offered = { table: items.length > 1, reading: items.some(isDocument), history: record || !article };
  for (const tab of TABS) tab.hidden = !offered[tab.dataset.view];
  await show(record ? "history" : items.length > 1 ? "table" : "reading");
}

function restart() {
  opened = null;
  say("");
  $("intake").reset();
  for (const empty of [showReading, showTable, showHistory]) empty([]);
  show("start");
}

$("intake").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!$("text").value.trim()) return complain("Paste a text, or choose a file.");
  open([new File([$("text").value], "pasted text")], { pasted: true });
});
$("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("intake").requestSubmit();
});
$("retry").addEventListener("submit", (event) => {
  event.preventDefault();
  open(opened.files, Object.fromEntries(new FormData(event.target)));
});
$("choose").addEventListener("click", () => $("files").click());
$("files").addEventListener("change", ({ target }) => {
  open([...target.files]);
  target.value = "";
});
$("new").addEventListener("click", restart);
$("tabs").addEventListener("click", ({ target }) => target.dataset.view && show(target.dataset.view));
$("together").addEventListener("click", () => show("reading", DRAW.reading));
$("rows").addEventListener("click", ({ target }) => {
  if (target.dataset.item) show("reading", () => showReading([opened.items[target.dataset.item].document]));
});

addEventListener("popstate", ({ state }) => {
  const name = opened?.drawn.has(state) ? state : "start";
  history.replaceState(name, "");
  show(name);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const folder = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) complain(`${folder.name} is a folder. Drop the files in it, or a zip of it.`);
    else open([...event.dataTransfer.files]);
  });
}
