// Keeps the site for use with no network. A page is asked for afresh first, so a new build shows.
// A new build's worker waits until the older build's tabs have closed, since they need their files.

/* biome-ignore lint/correctness/noUndeclaredVariables: the build defines it */
const { build, files, later } = SITE;
const OURS = `karel ${self.registration.scope} `;
const SECONDS_FOR_PAGE = 3;

self.addEventListener("install", (event) => {
  const requests = files.map((file) => new Request(file, { cache: file.endsWith(".bin") ? "default" : "no-cache" }));
  event.waitUntil(caches.open(OURS + build).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const forgetOld = (names) => Promise.all(names.filter((name) => name.startsWith(OURS) && name !== OURS + build).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOld).then(() => self.clients.claim()));
});

const kept = (request) => caches.match(request, { cacheName: OURS + build, ignoreVary: true });

async function page(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, SECONDS_FOR_PAGE * 1000));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await kept("./")) ?? fresh;
}

async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok) await caches.open(OURS + build).then((cache) => cache.put(request, response.clone())).catch(() => {});
  return response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(self.registration.scope.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(request));
  else if ([...files, ...later].includes(path)) event.respondWith(kept(request).then((response) => response ?? fetchAndKeep(request)));
});
