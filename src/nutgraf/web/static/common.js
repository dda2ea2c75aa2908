// What the views share: calls to the server, messages, and Copy and Download.

export const $ = (id) => document.getElementById(id);

const ENDINGS = { text: "txt", markdown: "md" };
let calls = 0;

export function say(message) {
  $("status").textContent = message;
}

export function complain(message) {
  $("error").textContent = message;
  $("error").hidden = !message;
}

// `body` is a File, a FormData, or data to send as JSON.
export async function post(path, body, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  const raw = body instanceof Blob || body instanceof FormData;
  document.body.classList.toggle("busy", ++calls > 0);
  try {
    const response = await fetch(`${path}?${query}`, { method: "POST", body: raw ? body : JSON.stringify(body) }).catch(() => {
      throw new Error("The server does not answer, or the file has gone. Check that `nutgraf serve` is still running.");
    });
    if (!response.ok) throw new Error((await response.json()).detail);
    return response;
  } finally {
    document.body.classList.toggle("busy", --calls > 0);
  }
}

// Runs one `request` at a time, and once more at the end if it was asked for meanwhile.
// So a dragged slider never piles up work, and an old answer never replaces a newer one.
export function latest(request) {
  let running = null;
  let again = false;
  return () => {
    again = true;
    running ??= (async () => {
      while (again) {
        again = false;
        await request().catch((error) => complain(error.message));
      }
      running = null;
    })();
    return running;
  };
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// `exported(part, format)` fetches one result of the view in one format.
// Its text is at hand in `copied(part)`, because a browser copies only in the moment of a click.
export function offerActions(view, exported, copied) {
  view.addEventListener("click", async ({ target }) => {
    if (!target.matches(".actions button")) return;
    const { part } = target.closest(".actions").dataset;
    const { format } = target.dataset;
    if (!format) return copy(copied(part));
    const menu = target.closest("details");
    menu.querySelector("summary").focus();
    menu.open = false;
    save(await (await exported(part, format)).blob(), `${part}.${ENDINGS[format] ?? format}`);
  });
}

// navigator.clipboard does not exist on a plain-HTTP address other than localhost.
function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  say(document.execCommand("copy") ? "Copied" : "The browser would not copy. Use Download.");
  setTimeout(() => say(""), 2000);
}

addEventListener("unhandledrejection", (event) => {
  say("");
  complain(event.reason.message);
});
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".actions details[open]")) if (!menu.contains(target)) menu.open = false;
});
