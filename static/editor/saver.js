// Sends each change to the site, one request at a time, and says plainly when it could not.
import { $, randomHex } from "./dom.js";
import { differences, given, store } from "./store.js";

const PAUSE = 400;
const RETRY = 4000;
const PATIENCE = 30000;

let saved = { map: store.map, stamp: given.stamp };
// A request whose fate is unknown. It is repeated as it was: the site knows it by its stamp.
let pending = null;
let sending = null;
let trouble = null;
let timer;

export const isSaved = () => !pending && saved.map === store.map;

function patchTo(map, base) {
  const cantons = differences(saved.map.cantons, map.cantons);
  const legions = differences(saved.map.legions, map.legions);
  const patch = {
    base,
    stamp: randomHex(16),
    cantons: cantons.changed,
    erased: cantons.gone,
    legions: legions.changed,
    disbanded: legions.gone,
    links: map.links === saved.map.links ? null : map.links,
    canvas: map.canvas === saved.map.canvas ? null : map.canvas,
  };
  return { map, patch };
}

// Gives the kind of trouble, if there is any.
async function send() {
  const response = await fetch($("editor").dataset.save, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] },
    body: JSON.stringify(pending.patch),
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.type === "opaqueredirect" || response.status === 403) return "signed-out";
  if (response.status === 404) return "deleted";
  const { check, refusal } = await response.json();
  if (response.ok) {
    saved = { map: pending.map, stamp: pending.patch.stamp };
    $("check").outerHTML = check;
  }
  pending = null;
  $("refusal").textContent = refusal ?? "";
  if (!response.ok) return response.status === 409 ? "conflict" : "refused";
  return null;
}

async function sendAll() {
  trouble = null;
  while (!trouble && !isSaved()) {
    pending ??= patchTo(store.map, saved.stamp);
    trouble = await send().catch(() => "unreachable");
  }
  if (pending && trouble !== "deleted") timer = setTimeout(flush, RETRY);
}

// Resolves to whether everything is saved.
export async function flush() {
  clearTimeout(timer);
  await (sending ??= sendAll().finally(() => (sending = null)));
  show();
  return isSaved();
}

function show() {
  const [text, tone] = isSaved() ? ["Saved", "good"] : trouble ? ["Not saved", "bad"] : ["Saving…", ""];
  Object.assign($("saving"), { textContent: text, className: `badge ${tone}` });
  for (const notice of document.querySelectorAll("[data-trouble]")) notice.hidden = notice.dataset.trouble !== trouble;
}

// Links and forms wait for the last change to be saved.
function saveFirst(event, proceed) {
  if (event.defaultPrevented || isSaved()) return;
  event.preventDefault();
  flush().then((done) => done && proceed());
}

export function keepSaved() {
  store.watch(["change"], () => {
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE);
    show();
  });
  addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
  addEventListener("submit", (event) => saveFirst(event, () => event.target.requestSubmit(event.submitter)));
  addEventListener("htmx:confirm", (event) => saveFirst(event, () => event.detail.issueRequest()));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target])");
    if (link) saveFirst(event, () => location.assign(link.href));
  });
  $("merge").addEventListener("click", async () => {
    saved.stamp = null;
    if (await flush()) location.reload();
  });
  $("discard").addEventListener("click", () => {
    saved.map = store.map;
    location.reload();
  });
}
