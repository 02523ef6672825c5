import { Refusal } from "./messages";

/** Calls the site's API, and gives its answer or throws a Refusal. */
export async function callSite<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok || !answer) throw new Refusal(answer?.error ?? "offline");
  return answer;
}
