// Keeps one whole edition of the site, and answers from it. The command puts SITE above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host share its caches, and theirs must be left alone.
const PREFIX = `tictable ${scope} `;
const CACHE = PREFIX + SITE.edition;

/** @param {string} name A page is kept under the address of its folder. */
const addressOf = (name) => new URL(name.replace(/index\.html$/, ""), scope).href;

worker.addEventListener("install", (event) =>
  event.waitUntil(keepEdition().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherEditions()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(mendEdition().catch(() => {}));
});

/** If any file cannot be had, this fails, and what was kept before stays in use. */
async function keepEdition() {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((name) => new Request(addressOf(name), { cache: "reload" })));
}

/** A visit in the middle of an upload may have kept some old files under the new edition's name. */
async function mendEdition() {
  const cache = await caches.open(CACHE);
  const kept = SITE.files.map(
    async (name) => (await cache.match(addressOf(name), { ignoreVary: true }))?.blob() ?? "",
  );
  const digest = await crypto.subtle.digest(
    "SHA-256",
    await new Blob(await Promise.all(kept)).arrayBuffer(),
  );
  if (btoa(String.fromCharCode(...new Uint8Array(digest))) !== SITE.edition) await keepEdition();
}

async function dropOtherEditions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const address = addressOf(origin + pathname);
  const options = { cacheName: CACHE, ignoreVary: true };
  if (await caches.match(`${address}/`, options)) return Response.redirect(`${address}/${search}`);
  return (await caches.match(address, options)) ?? fetch(request);
}
