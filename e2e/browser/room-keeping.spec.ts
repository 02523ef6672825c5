import { begin, expect, Network, PASSWORD, PLAIN, Table, test, uniqueNick } from "./harness";

test("chat, a move and a guest's seat outlast lost connections, a reload and signing up", async ({ people, hall }) => {
  const network = await Network.before(hall);
  const [ann, guest] = await Promise.all([people.member("ann"), people.visitor({ baseURL: network.url })]);
  await ann.button("Play a friend").click();
  await ann.fillSettings(PLAIN);
  const { pathname, search } = new URL(await ann.dialog.locator("[name=link]").inputValue());
  await ann.button("Close").click();
  const anns = await ann.currentTable();
  await guest.enter(pathname + search);
  const guests = new Table(guest, anns.number);
  if ((await begin(anns, guests))[0] === anns) await anns.play("a1");
  const lines = guest.chat.locator("p:not(.chat-note)");
  const cut = async () => {
    network.cut();
    await expect(guest.room).toHaveAttribute("data-connection", "lost");
  };

  await cut();
  await ann.say("are you there?");
  await guest.say("in a tunnel");
  await expect(guest.chat).toContainText("Not sent yet: in a tunnel");
  network.mend();
  await expect(ann.chat).toContainText("in a tunnel");
  await expect(lines).toHaveText([/are you there/, /in a tunnel/]);

  await cut();
  await guests.point("h8").click();
  await expect(guests.root.locator(".piece-pending")).toBeVisible();
  await guest.say("still dark");
  await guest.page.locator(".chat-form input").fill("half a thou");
  await guest.page.goto("about:blank");
  network.mend();
  await guest.enter();
  await expect(anns.stone("h8")).toBeVisible();
  await expect(lines).toHaveText([/are you there/, /in a tunnel/, /still dark/]);
  await expect(guest.page.locator(".chat-form input")).toHaveValue("half a thou");

  const nick = uniqueNick("bob");
  await guest.page.goto("/signup?next=/play");
  await guest.page.locator("[name=nick]").fill(nick);
  for (const name of ["password", "password2"]) await guest.page.locator(`[name=${name}]`).fill(PASSWORD);
  await guest.page.keyboard.press("Enter");
  guest.nick = nick;
  await expect(anns.seat(nick)).toBeVisible();
  await anns.play("a2");
  await guests.play("i8");
  await expect(lines).toHaveCount(3);
  network.close();

  await ann.showLobby();
  await ann.button("New table").click();
  await expect(ann.dialog.locator("[name=access]")).toHaveValue("public");
  await ann.enter(`/play?table=${anns.number}&key=of-an-earlier-table`);
  await expect(ann.toasts).toContainText("The table of that link has closed.");
});
