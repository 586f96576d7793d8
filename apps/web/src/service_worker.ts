// Keeps the site for use offline. It also adds the two headers without which a browser gives no
// threads, so that the host needs to set none.

declare const self: ServiceWorkerGlobalScope;
/** site/plugin.ts puts it at the top. */
declare const SITE: { version: string; files: string[] };

const scope = self.registration.scope;
const cacheName = `${scope} ${SITE.version}`;
const home = new URL("index.html", scope).href;
const addresses = new Set(SITE.files.map((name) => new URL(name, scope).href));

async function find(address: string): Promise<Response> {
    // What is in assets/ is named for its contents. All else may have changed.
    const lasts = address.startsWith(`${scope}assets/`);
    const kept = await caches.match(address).catch(() => undefined);
    if (kept && lasts) return kept;
    try {
        const signal = kept && AbortSignal.timeout(3000);
        const fresh = await fetch(address, { cache: lasts ? "default" : "no-cache", signal });
        if (!fresh.ok) return kept ?? fresh;
        if (lasts) void keep(address, fresh.clone()).catch(() => undefined);
        return fresh;
    } catch {
        return kept ?? Response.error();
    }
}

async function keep(address: string, response: Response): Promise<void> {
    await (await caches.open(cacheName)).put(address, response);
}

async function isolated(address: string): Promise<Response> {
    const response = await find(address);
    if (!response.ok) return response;
    const headers = new Headers(response.headers);
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Embedder-Policy", "require-corp");
    return new Response(response.body, { headers });
}

/** An older version goes only once this one is whole, and its page comes last. */
async function keepAll(): Promise<void> {
    const cache = await caches.open(cacheName);
    for (const address of [...addresses].sort((a, b) => Number(a === home) - Number(b === home))) {
        if (!(await cache.match(address)))
            await cache.add(new Request(address, { cache: "no-cache" }));
    }
    for (const name of await caches.keys()) {
        if (name !== cacheName && name.startsWith(`${scope} `)) await caches.delete(name);
    }
}

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
    event.waitUntil(keepAll().then(() => event.source?.postMessage("kept")));
});
self.addEventListener("fetch", (event) => {
    const { origin, pathname } = new URL(event.request.url);
    const address = origin + pathname === scope ? home : origin + pathname;
    // A newer page names files that this version does not list.
    if (addresses.has(address) || address.startsWith(`${scope}assets/`))
        event.respondWith(isolated(address));
});

export {};
