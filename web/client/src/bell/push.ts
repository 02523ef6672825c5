// This browser's subscription to pushes.

const API = "/api/v1/notices/push";

/** Holds the member who asked for pushes here, so that the browser's next user gets none unasked. */
const OWNER = "herna.push";

export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

async function call(method: string, body?: unknown): Promise<{ key: string }> {
  const answer = await fetch(API, { method, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${method} ${API} answers ${answer.status}`);
  return answer.json();
}

const base64url = (bytes: ArrayBuffer) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replace(/\+/g, "-")
    .replace(/\//g, "_")
    .replace(/=/g, "");

async function subscribe(): Promise<void> {
  const { key } = await call("GET");
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const oldKey = old?.options.applicationServerKey;
  // A hall restored from an early backup has made itself another key.
  if (oldKey && base64url(oldKey) !== key) await old.unsubscribe();
  await call("PUT", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
}

/** Pushes end with a session, and a browser may change its address, so each page renews them. Tells whether they are on. */
export async function resumePush(member: string): Promise<boolean> {
  if (!canPush || localStorage.getItem(OWNER) !== member || Notification.permission !== "granted") return false;
  await subscribe();
  return true;
}

/** Must be called from a click. Tells whether the member allowed it. */
export async function startPush(member: string): Promise<boolean> {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await subscribe();
  localStorage.setItem(OWNER, member);
  return true;
}

export async function stopPush(): Promise<boolean> {
  localStorage.removeItem(OWNER);
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  // The subscription is dead by now, and the hall would learn so from its next push.
  await call("DELETE").catch(() => undefined);
  return false;
}
