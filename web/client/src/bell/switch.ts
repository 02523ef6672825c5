import { canPush, resumePush, startPush, stopPush } from "./push";

type State = "on" | "off" | "denied" | "failed";

/** Shows those of the box's children whose `data-state` names the state of pushes in this browser. */
export function mountPushSwitch(box: HTMLElement, member: string): void {
  if (!canPush) return;
  const buttons = box.querySelectorAll("button");

  function show(state: State): void {
    for (const part of box.querySelectorAll<HTMLElement>("[data-state]")) {
      part.hidden = !part.dataset.state?.split(" ").includes(state);
    }
  }

  async function follow(change: Promise<boolean>): Promise<void> {
    for (const button of buttons) button.disabled = true;
    const idle = () => (Notification.permission === "denied" ? "denied" : "off");
    show(await change.then((on): State => (on ? "on" : idle())).catch((): State => "failed"));
    for (const button of buttons) button.disabled = false;
  }

  for (const button of buttons) {
    button.addEventListener("click", async () => {
      await follow(button.value === "on" ? startPush(member) : stopPush());
      box.querySelector<HTMLElement>("button:not([hidden])")?.focus();
    });
  }
  show("off");
  void follow(resumePush(member));
}
