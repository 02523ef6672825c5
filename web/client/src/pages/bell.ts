// The bell on each of a member's pages.
import { resumePush } from "../bell/push";
import { mountPushSwitch } from "../bell/switch";

const POLL_MS = 30_000;

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const [menu, list, count] = [byId("bell-menu"), byId("bell-list"), byId("bell-count")];
const member = menu.dataset.member ?? "";

let asked = 0;

/** While the hall is away the bell keeps what it last knew. */
async function recount(): Promise<void> {
  if (document.hidden) return;
  const turn = ++asked;
  try {
    const answer = await fetch("/api/v1/notices/unread");
    if (answer.status === 401) clearInterval(poll);
    const { unread = 0 } = await answer.json();
    if (turn !== asked || !answer.ok) return;
    count.textContent = unread;
    count.hidden = unread === 0;
  } catch {}
}

async function fillMenu(): Promise<void> {
  try {
    const answer = await fetch("/notices/latest", { method: "POST", redirect: "error" });
    if (answer.ok) list.innerHTML = await answer.text();
  } catch {}
  await recount();
}

const poll = setInterval(recount, POLL_MS);
document.addEventListener("visibilitychange", recount);
document.addEventListener("noticeread", recount); // the room says so when a game by days comes on view
navigator.serviceWorker?.addEventListener("message", recount);
menu.addEventListener("toggle", (event) => (event as ToggleEvent).newState === "open" && fillMenu());

// Leaving the page would cost a player their game.
menu.addEventListener("click", ({ target }) => {
  const link = (target as Element).closest("a");
  if (link) link.target = document.querySelector(".bar-table") ? "_blank" : "";
});

const pushSwitch = document.getElementById("push");
if (pushSwitch) mountPushSwitch(pushSwitch, member);
else resumePush(member).catch(() => undefined); // the settings' page says what is wrong
