// A service worker, which keeps a copy of the site so that it opens again with no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const copy = worker.location.href; // names this build's parts, so each build has a copy of its own

worker.addEventListener("install", (event) => {
  const parts = new URL(copy).searchParams.getAll("part");
  event.waitUntil(caches.open(copy).then((cache) => cache.addAll([site, ...parts])));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(site, "");
  if (name === "" || name === "index.html") event.respondWith(newestPage(event.request));
  else if (/^\w+\.bin$/.test(name)) event.respondWith(keptPart(event.request));
});

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${site}offline.js`) && name !== copy);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
function newestPage(request) {
  return fetch(request).catch(
    async () => (await caches.match(site, { cacheName: copy })) ?? Response.error(),
  );
}

/** A part's address changes with its content, so a kept one is never stale. @param {Request} request */
async function keptPart(request) {
  const cache = await caches.open(copy);
  const kept = await cache.match(request);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) cache.put(request, response.clone()).catch(() => {});
  return response;
}
