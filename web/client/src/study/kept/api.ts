import { hasMessage, t } from "../../lib/i18n";

const PATIENCE_MS = 30_000;
/** Browsers let only small requests outlive their page. */
const KEEPALIVE_BYTES = 60_000;

/** Calls the hall. A failure is thrown as an error whose message is the refusal's code, or "offline". */
export async function call<Answer>(method: string, path: string, content?: object): Promise<Answer> {
  const body = content && new Blob([JSON.stringify(content)]);
  const keepalive = !!body && body.size < KEEPALIVE_BYTES;
  const signal = AbortSignal.timeout(PATIENCE_MS + (body?.size ?? 0) / 20);
  const response = await fetch(`/api/v1/${path}`, { method, body, keepalive, signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  if (response?.status === 413) throw new Error("too-large"); // a proxy's has no code
  throw new Error((response && response.status < 500 && response.status !== 429 && answer?.error) || "offline");
}

export const needsLogin = (code?: string): boolean => code === "not-authenticated" || code === "account-required";

export function explain(code: string): string {
  return t([`kept.problem.${code}`, `http.${code}`].find(hasMessage) ?? "http.bad-request");
}
