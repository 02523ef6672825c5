// Keeps an embedded table or board current, for as long as the hall says that it can change.

async function refresh(shown: HTMLElement) {
  const answer = await fetch(location.href, { credentials: "omit", signal: AbortSignal.timeout(20_000) });
  if (answer.status === 404) {
    // It is no longer public.
    shown.replaceChildren();
    shown.dataset.every = "0";
  }
  if (!answer.ok) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("embedded");
  if (!fresh) return;
  shown.dataset.every = fresh.dataset.every ?? "0";
  if (fresh.innerHTML === shown.innerHTML) return;
  const links = () => [...shown.querySelectorAll<Element>("a")];
  const focused = links().findIndex((link) => link.matches(":focus"));
  shown.replaceChildren(...fresh.childNodes);
  (links()[focused] as HTMLElement | undefined)?.focus({ preventScroll: true });
}

async function keepCurrent(shown: HTMLElement) {
  while (Number(shown.dataset.every) > 0) {
    await new Promise((resolve) => setTimeout(resolve, Number(shown.dataset.every) * 1000));
    // After a failure the next turn tries again.
    if (!document.hidden) await refresh(shown).catch(() => {});
  }
}

const embedded = document.getElementById("embedded");
if (embedded) void keepCurrent(embedded);

export {};
