// A service worker, which keeps a copy of the site so that it opens again with no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const copy = worker.location.href; // names this build's parts, so each build has a copy of its own

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(site, "");
  if (name === "" || name === "index.html") event.respondWith(newestPage(event.request));
  else if (/^\w+\.bin$/.test(name)) event.respondWith(keptPart(event.request.url));
});

/** If any file is not of this build, as during an upload, this fails, and the next visit tries again. */
async function keepAll() {
  const parts = new URL(copy).searchParams.getAll("part");
  const page = await fetch(site, { cache: "no-cache" });
  const text = await page.clone().text();
  if (!text.includes("</html>") || !parts.every((part) => text.includes(part)))
    throw new Error("the page is not of this build");
  await Promise.all(parts.map((part) => keptPart(new URL(part, site).href)));
  await (await caches.open(copy)).put(site, page);
  await worker.skipWaiting();
}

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

/** A part's address ends with the start of its SHA-256, so one that is kept is never stale. @param {string} address */
async function keptPart(address) {
  const cache = await caches.open(copy);
  const kept = await cache.match(address);
  if (kept) return kept;
  // The browser's own cache may hold a bad one too, so the second try goes past that.
  for (const mode of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(address, { cache: mode });
    const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
    const hash = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hash.startsWith(new URL(address).search.slice(1))) continue;
    await cache.put(address, response.clone()).catch(() => {});
    return response;
  }
  throw new Error(`${address} is not whole`);
}
