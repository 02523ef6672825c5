// Noughts and crosses is in no line of the client, and in no build but this test's.
import { alternate, begin, expect, goBuild, PHONE, test } from "./harness";

test("a game that the client has never heard of is offered and played", async ({ people }, { outputDir }) => {
  await people.moveToEmptyHall([], goBuild(`${outputDir}/herna`, "-tags=noughts", "./cmd/herna"));
  const [ann, bob] = await Promise.all([people.member("ann", PHONE), people.member("bob")]);
  await ann.prefer("confirm", "never");
  const anns = await ann.openTable({ game: "noughts", opening: "centre", size: "4" });
  const bobs = await bob.join(anns.number);
  await expect(bobs.root.locator(".table-summary")).toContainText("noughts · centre · Board: 4");
  await expect(bobs.root.locator("[data-point]")).toHaveCount(16);
  await expect(bobs.stone("b2"), "a stone from before the first move").toHaveClass(/piece-white/);
  await bobs.button("Sit down").click();

  const [black, white] = await begin(anns, bobs);
  await alternate(black, white, "a1 b1 a2 b3 a3 c3");
  await bobs.button("Starting position").click();
  await expect(bobs.stones).toHaveCount(1);
  await bobs.button("Latest move").click();
  await black.play("a4");
  await expect(black.guide).toContainText("You win.");
  for (const table of [black, white]) await expect(table.stones).toHaveCount(8);
  await expect(white.seat(black.player.nick)).toContainText("1216");

  // The hall places White's mark first, so the first move is not Black's; and the option is remembered.
  await anns.button("Leave the table").click();
  await ann.button("Quick game").click();
  await expect(ann.dialog.locator("[name=size]")).toHaveValue("4");
  await ann.fillSettings({ opening: "random" });
  await bob.showLobby();
  await bob.button("Quick game").click();
  await bob.fillSettings({ game: "noughts", opening: "random", size: "4" });
  const paired = await ann.currentTable();
  await expect(paired.stones).toHaveClass([/piece-white/]);
  await expect(paired.root.locator("[data-point]")).toHaveCount(16);

  const guest = await people.guest();
  await guest.button("Play the computer").click();
  await guest.fillSettings({ game: "noughts", size: "4" });
  const against = await guest.currentTable();
  await against.play("d4");
  await expect(against.stones).toHaveCount(2);
});
