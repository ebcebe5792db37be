// Keeps the site for use with no network. A page is asked for afresh first, so a new build shows.

/* biome-ignore lint/correctness/noUndeclaredVariables: the build defines it */
const { build, files } = SITE;
const OURS = `karel ${self.registration.scope} `;
const SECONDS_FOR_PAGE = 3;

self.addEventListener("install", (event) => {
  const requests = files.map((file) => new Request(file, { cache: file.endsWith(".bin") ? "default" : "no-cache" }));
  event.waitUntil(caches.open(OURS + build).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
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

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(self.registration.scope.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(request));
  else if (files.includes(path)) event.respondWith(kept(request).then((response) => response ?? fetch(request)));
});
