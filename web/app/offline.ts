// The service worker. It keeps all of one build's files, so that the page works offline and never
// mixes two builds. A new build waits until `install.ts` tells it to take over, or the old one's tabs are closed.

declare const BUILD: string;
declare const FILES: string[];
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
interface WorkerEvent {
  request: Request;
  data: "take over" | "take over if alone";
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PREFIX = `${self.registration.scope} `;
const CACHE = PREFIX + BUILD;

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const isOld = (name: string) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  const decide = async () => {
    const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    const isAlone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1;
    if (isAlone || event.data === "take over") await self.skipWaiting();
  };
  event.waitUntil(decide());
});

self.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(self.registration.scope)) return;
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

export {};
