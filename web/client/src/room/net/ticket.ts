import type { Ticket } from "../../wire.gen";
import { config } from "../config";
import { Refusal } from "./messages";

export async function fetchTicket(): Promise<Ticket> {
  const response = await fetch("/api/v1/tokens", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ room: config.room }),
    signal: AbortSignal.timeout(15_000),
  });
  if (response.ok) return response.json();
  if (response.status !== 403 && response.status !== 404) throw new Error(`no token: ${response.status}`);
  const { error, until, reason } = await response.json();
  throw new Refusal(error, { until: until && Date.parse(until), text: reason });
}

/** The XMPP addresses that the operator allows, the best first. */
export function addressesOf({ websocket, bosh }: Ticket): string[] {
  const addresses: string[] = [];
  if (websocket && config.transport !== "bosh") {
    addresses.push(new URL(websocket, location.href).href.replace(/^http/, "ws"));
  }
  if (bosh && config.transport !== "websocket") addresses.push(new URL(bosh, location.href).href);
  return addresses;
}

/**
 * Settles once the site answers or the network says that it cannot. A request
 * sent into a silent network may hang long after the network is back, so a
 * fresh one goes out every second.
 */
export function reachSite(): Promise<void> {
  const done = new AbortController();
  let timer: number;
  return new Promise<void>((resolve, reject) => {
    let count = 0;
    const knock = () => {
      // Browsers allow six connections to a host, so none may hang for longer than five knocks.
      const knocking = new AbortController();
      const giveUp = () => knocking.abort();
      setTimeout(giveUp, 4500);
      done.signal.addEventListener("abort", giveUp);
      fetch(`/healthz?${count++}`, { cache: "no-store", signal: knocking.signal }).then(
        () => resolve(),
        (error) => (knocking.signal.aborted && count < 20) || reject(error),
      );
    };
    timer = setInterval(knock, 1000);
    knock();
  }).finally(() => {
    clearInterval(timer);
    done.abort();
  });
}
