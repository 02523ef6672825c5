// The tournament and league pages work without this script. It adds the
// reader's own time zone, and keeps parts of a page current.

import { formatMoment } from "../lib/moment";

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function showOwnTimes(within: ParentNode) {
  for (const time of within.querySelectorAll<HTMLTimeElement>("time.moment")) {
    time.textContent = formatMoment(Date.parse(time.dateTime));
    time.title = ownZone;
  }
}

/** What a clock in the zone shows at a moment, read as if it were UTC. */
function wallTime(moment: number, timeZone: string): number {
  return Date.parse(`${new Date(moment).toLocaleString("sv", { timeZone }).replace(" ", "T")}Z`);
}

/** Offers every zone, and restates a suggested time in the reader's. */
function offerZones(zone: HTMLInputElement) {
  if (!zone.list) {
    const list = Object.assign(document.createElement("datalist"), { id: "zones" });
    list.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
    document.body.append(list);
  }
  const time = zone.form?.elements.namedItem(zone.dataset.suggest ?? "");
  if (time instanceof HTMLInputElement && zone.value === zone.defaultValue) {
    if (time.value) {
      const typed = Date.parse(`${time.value}Z`);
      const moment = 2 * typed - wallTime(typed, zone.value);
      time.value = new Date(wallTime(moment, ownZone)).toISOString().slice(0, 16);
    }
    zone.value = ownZone;
  }
}

/** Shows only the chosen game's options. */
function followGame(choice: HTMLSelectElement) {
  const show = () => {
    for (const field of document.querySelectorAll<HTMLElement>("[data-game]")) {
      field.hidden = !choice.value.startsWith(`${field.dataset.game}/`);
    }
  };
  choice.addEventListener("change", show);
  show();
}

/** Shows only the fields that suit the pace, and the timetable's rounds that will be played. */
function followPace(pace: HTMLSelectElement) {
  const format = document.querySelector<HTMLSelectElement>('select[name="format"]');
  const rounds = document.querySelector<HTMLInputElement>('input[name="rounds"]');
  const show = () => {
    for (const field of document.querySelectorAll<HTMLElement>("[data-pace]")) field.hidden = pace.value !== "";
    // A knockout's rounds follow from its field, of at most 2¹⁰ players.
    const last = format?.value === "knockout" ? 10 : Number(rounds?.value);
    for (const field of document.querySelectorAll<HTMLElement>("[data-round]")) {
      field.hidden = Number(field.dataset.round) > last;
    }
  };
  pace.addEventListener("change", () => {
    if (format && pace.value) format.value = "round-robin";
    format?.dispatchEvent(new Event("change"));
  });
  pace.form?.addEventListener("change", show);
  show();
}

const fetched = new WeakMap<HTMLElement, string>();

async function refresh(part: HTMLElement) {
  const answer = await fetch(part.dataset.live ?? "");
  const html = await answer.text();
  if (!answer.ok || answer.redirected || html === fetched.get(part)) return;
  // Nobody's typing is thrown away, and the keyboard keeps its place.
  const stops = () => [...part.querySelectorAll<HTMLElement>("a[href], button, summary")];
  const focused = document.activeElement as HTMLElement;
  if (part.querySelector("details[open]")) return;
  const place = stops().indexOf(focused);
  const scrolled = part.querySelector(".scroll")?.scrollLeft ?? 0;
  const atEnd = part.scrollHeight - part.scrollTop - part.clientHeight < 40;
  fetched.set(part, html);
  part.innerHTML = html;
  showOwnTimes(part);
  stops()[place]?.focus({ preventScroll: true });
  part.querySelector(".scroll")?.scrollTo({ left: scrolled });
  if (atEnd) part.scrollTop = part.scrollHeight;
}

async function keepCurrent(part: HTMLElement) {
  part.scrollTop = part.scrollHeight;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, Number(part.dataset.every) * 1000));
    // After a failure the next turn tries again.
    if (!document.hidden) await refresh(part).catch(() => {});
  }
}

/** Sends a line of chat without leaving the page. A refusal is sent again as a plain form, whose answer says why. */
async function say(form: HTMLFormElement, into: HTMLElement) {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const answer = await fetch(location.href, { method: "POST", body, redirect: "manual" });
  if (answer.type !== "opaqueredirect") return form.submit();
  // A line that was once refused is the field's default.
  form.querySelector("[name=text]")?.removeAttribute("value");
  form.reset();
  await refresh(into);
  into.scrollTop = into.scrollHeight;
}

document.addEventListener("submit", (event) => {
  const form = event.target as HTMLFormElement;
  const question = event.submitter?.dataset.confirm;
  const into = document.getElementById(form.dataset.into ?? "");
  if (question && !confirm(question)) event.preventDefault();
  if (into) {
    event.preventDefault();
    void say(form, into);
  }
});

showOwnTimes(document);
for (const part of document.querySelectorAll<HTMLElement>("[data-live]")) void keepCurrent(part);
document.querySelectorAll<HTMLInputElement>('input[name="zone"]').forEach(offerZones);
document.querySelectorAll<HTMLSelectElement>('select[name="game"]').forEach(followGame);
document.querySelectorAll<HTMLSelectElement>('select[name="moveDays"]').forEach(followPace);
