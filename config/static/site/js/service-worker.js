// Keeps one page, for when the site cannot be reached. No other page and no answer of the API is
// ever stored, so a match is never shown as it once was. The server puts `KEPT` before this.

self.addEventListener("install", (event) => {
  const fresh = [KEPT.page, ...KEPT.files].map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(caches.open(KEPT.version).then((cache) => cache.addAll(fresh)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageFor(event));
  else if (KEPT.files.includes(pathname + search)) event.respondWith(kept(request));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name !== KEPT.version);
  await Promise.all(old.map((name) => caches.delete(name)));
  // A page's request then leaves at once, while this worker is still waking.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

async function pageFor(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return kept(KEPT.page);
  }
}

const kept = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
