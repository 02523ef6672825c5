// The service worker shows pushes and nothing else. It answers no request, so no page or script is ever stale.
// It imports nothing, since not every browser runs a worker as a module.

/** As web/internal/notices/push.go sends it. */
interface Push {
  title: string;
  body: string;
  link: string;
  tag: string;
  id?: number;
}

// The compiler's types for workers cannot be loaded beside those for pages.
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}
interface Tab {
  url: string;
  focus(): Promise<unknown>;
  postMessage(message: string): void;
}
interface Events {
  install: Lasting;
  push: Lasting & { data: { json(): Push } };
  notificationclick: Lasting & { notification: Notification };
}
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { matchAll(options: object): Promise<Tab[]>; openWindow(url: string): Promise<unknown> };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
}

const worker = self as unknown as Scope;

const tabs = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

async function show(push: Push): Promise<void> {
  const options = { body: push.body, tag: push.tag, renotify: true, icon: "/hall/icon-192.png", data: push };
  await worker.registration.showNotification(push.title, options);
  for (const tab of await tabs()) tab.postMessage("notice");
}

/** Never leads a tab elsewhere, since a game may be going on in it. */
async function open({ link, id }: Push): Promise<unknown> {
  const url = new URL(link, location.origin).href;
  const there = (await tabs()).find((tab) => tab.url === url);
  return Promise.all([
    there ? there.focus() : worker.clients.openWindow(url),
    id && fetch(`/api/v1/notices/${id}/read`, { method: "POST" }),
  ]);
}

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

export {};
