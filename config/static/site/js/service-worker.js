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

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const options = { body, tag, renotify: Boolean(tag), icon: KEPT.icon, data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data, location.origin).href));
});

async function openPage(url) {
  const tab = (await self.clients.matchAll({ type: "window" })).find((each) => each.url === url);
  if (!tab) return self.clients.openWindow(url);
  await tab.focus();
  // A match's page keeps itself current, and may hold a half-made move. Others show old news.
  if (!url.includes("/matches/")) await tab.navigate(url);
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name !== KEPT.version);
  await Promise.all(old.map((name) => caches.delete(name)));
  // A page's request then leaves at once, while this worker is still waking.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

async function pageFor(event) {
  try {
    const response = (await event.preloadResponse) ?? (await fetch(event.request));
    // These come from a proxy that cannot reach the site.
    return [502, 504].includes(response.status) ? await kept(KEPT.page) : response;
  } catch {
    return kept(KEPT.page);
  }
}

const kept = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
