import { expect, PLAIN, Tap, test } from "./harness";

test("somebody for whom the room has no seat still sees new tables", async ({ people }) => {
  await people.moveToEmptyHall([]);
  const late = await people.visitor();
  const tap = await Tap.on(late.page);
  tap.incoming = (stanza) => {
    if (stanza.includes("groupchat")) return undefined;
    if (!stanza.startsWith("<presence")) return stanza;
    const seat = /from=.([^'"]+)/.exec(stanza)?.[1];
    return `<presence xmlns="jabber:client" type="error" from="${seat}"/>`;
  };
  await late.enter();
  await expect(late.room).toContainText("No table is open");

  const table = await (await people.member("ann")).openTable(PLAIN);
  await expect(late.page.locator(`[data-row="${table.number}"]`)).toBeVisible({ timeout: 60_000 });
});
