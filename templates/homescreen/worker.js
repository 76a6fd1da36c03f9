// Shows the offline page when a page cannot be fetched. It keeps these few files, the same for
// everyone, and never stores a response that passes through it.
const OFFLINE = "{% url 'lobby:offline' %}";
const KEPT = [OFFLINE, "{% static 'site/base.css' %}", "{% static 'site/controls.css' %}"];
const EDITION = "{% get_static_prefix %}";

async function dropOtherEditions() {
  for (const name of await caches.keys()) if (name !== EDITION) await caches.delete(name);
}

addEventListener("install", (event) => {
  event.waitUntil(caches.open(EDITION).then((cache) => cache.addAll(KEPT)).then(() => skipWaiting()));
});
addEventListener("activate", (event) => event.waitUntil(dropOtherEditions()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const standIn = request.mode === "navigate" ? OFFLINE : new URL(request.url).pathname;
  // A form that fails is left to the browser, which can send it again.
  if (request.method === "GET" && KEPT.includes(standIn)) {
    event.respondWith(fetch(request).catch(() => caches.match(standIn, { ignoreVary: true })));
  }
});
