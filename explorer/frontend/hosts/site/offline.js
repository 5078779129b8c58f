// The service worker, after `SITE`. An asset's name gives its content, so a kept one is never stale.

const home = self.registration.scope;
const kept = () => caches.open(`ml-explorer ${home}`);
const PATIENCE = 3000; // ms for the network's page, before this build's own is shown

async function install() {
  const cache = await kept();
  for (const [path, integrity] of Object.entries(SITE.needed)) {
    if (await cache.match(home + path)) continue;
    await cache.put(home + path, await fetch(home + path, { integrity }));
  }
  await self.skipWaiting();
}

async function activate() {
  const cache = await kept();
  for (const request of await cache.keys()) {
    const [path] = request.url.slice(home.length).split("?"); // see kept.js
    if (!SITE.assets.includes(path)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function asset(request) {
  return (await (await kept()).match(request.url)) ?? fetch(request);
}

/** The network's page names the newest build. Without one, this build's page names what is kept. */
async function page(request, root) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => null);
  const response = await Promise.race([fresh, late]);
  if (response && response.status < 500) return response;
  return new Response(SITE.pages[root], { headers: { "Content-Type": "text/html" } });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(home)) return;
  const path = request.url.slice(home.length).replace(/(index\.html)?([?#].*)?$/, "");
  const isPage = path === "" || SITE.paths.includes(path.replace(/\/$/, ""));
  if (request.mode === "navigate" && isPage) {
    event.respondWith(page(request, path.endsWith("/") ? "../" : ""));
  } else if (SITE.assets.includes(path)) event.respondWith(asset(request));
});
