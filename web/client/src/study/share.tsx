import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";

/** Safari refuses a page that changes its address too often. */
export const ADDRESS_DELAY_MS = 350;

/** Keeps the address bar in step. */
export function useAddress(url: string): void {
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", url), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [url]);
}

/** Copies a link. Without HTTPS there is no clipboard, so the link is then shown selected. */
export function CopyLink({ path, label }: { path: string; label: string }) {
  const [outcome, setOutcome] = useState<{ path: string; copied: boolean }>();
  const field = useRef<HTMLInputElement>(null);
  const url = location.origin + path;
  const copied = outcome?.path === path ? outcome.copied : undefined;
  useEffect(() => field.current?.select(), [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome({ path, copied: true });
    } catch {
      setOutcome({ path, copied: false });
    }
  }
  return (
    <>
      <button type="button" class="small" onClick={copy} aria-live="polite">
        {copied ? t("study.copied") : label}
      </button>
      {copied === false && <input ref={field} class="study-link" aria-label={label} readOnly value={url} />}
    </>
  );
}
