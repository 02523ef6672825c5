import { readFile } from "node:fs/promises";
import { expect, expectAccessible, PASSWORD, type People, PHONE, test } from "./harness";

async function secretary(people: People) {
  const hall = await people.moveToEmptyHall();
  const admin = await people.account("Secretary", PHONE);
  hall.run(["admin", "appoint", admin.nick]);
  return admin;
}

test("an imported member claims their account and has their rating", async ({ people }) => {
  const { page } = await secretary(people);
  const check = async (text: string) => {
    await page.getByLabel("CSV file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await page.getByRole("button", { name: "Check the file" }).click();
  };
  await page.goto("/admin/members");
  await check("Přezdívka;Elo;Jméno\r\nSokol;2 140;Jiří Sokol\r\nKos;many\r\n");
  await expect(page.getByRole("alert")).toContainText("Line 3: “many” is no rating");
  await check("Přezdívka;Elo;Jméno\r\nSokol;2 140;Jiří Sokol\r\nKos;1500\r\n");
  await expect(page.getByRole("row", { name: "Sokol" })).toContainText("2140");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import", exact: true }).dblclick();
  await expect(page.getByRole("heading", { name: "The import is done" })).toBeVisible();
  await page.reload();
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the links" }).click();
  const link = /^Sokol,Jiří Sokol,,(\S+)/m.exec(await readFile(await (await saved).path(), "utf8"))?.[1] ?? "";

  const { page: sokol } = await people.visitor(PHONE);
  await sokol.goto(link);
  await sokol.locator("[name=password]").fill(PASSWORD);
  await sokol.locator("[name=password2]").fill(PASSWORD);
  await sokol.getByLabel("Show my name").check();
  await sokol.getByRole("button", { name: "Claim your account" }).click();
  await expect(sokol.getByRole("main")).toContainText(/Jiří Sokol.*2140/s);
  await sokol.goto(link);
  await expect(sokol.getByText("This link has been used")).toBeVisible();
});

test("the hall takes a federation's name, colour, games and terms", async ({ people }) => {
  const admin = await secretary(people);
  const { page } = admin;
  const name = "Česká federace piškvorek a renju";
  await page.goto("/admin/hall");
  await page.getByLabel("Name of the hall").fill(name);
  await page.locator("[name=logo]").setInputFiles("../../docs/room.png");
  await page.locator("[name=colour]").fill("#ffdd00");
  await page.locator("[name=introduction]").fill("We meet on **Tuesdays**.");
  await page.getByLabel("Gomoku", { exact: true }).uncheck();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByLabel("Terms of use").fill("Play fair.");
  await page.getByRole("button", { name: "Publish a new version" }).click();
  await expect(page.getByText("Members who have accepted it: 0")).toBeVisible();
  await expectAccessible(page);
  await page.goto("/ladders");
  await expect(page).toHaveTitle(new RegExp(`· ${name}$`));
  await expect(page.getByRole("link", { name: "Overall" })).toBeHidden();
  await page.getByText("More ladders").click();
  await expect(page.getByRole("link", { name: "Overall" })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await admin.enter();
  await page.getByRole("button", { name: "New table" }).click();
  await expect(admin.dialog.locator("[name=game] option[value=renju]")).toHaveCount(1);
  await expect(admin.dialog.locator("[name=game] option[value=gomoku]")).toHaveCount(0);

  const { page: visitor } = await people.visitor({ ...PHONE, colorScheme: "dark" });
  await visitor.goto("/signup");
  await visitor.locator("[name=nick]").fill("Newcomer");
  await visitor.locator("[name=password]").fill(PASSWORD);
  await visitor.locator("[name=password2]").fill(PASSWORD);
  await visitor.getByLabel("I accept the terms").check();
  await expectAccessible(visitor);
  await visitor.getByRole("main").getByRole("button").click();
  await expect(visitor.getByRole("heading", { name })).toBeVisible();
  await visitor.getByRole("link", { name: "Terms and privacy" }).click();
  await expect(visitor.getByText("You accepted this version")).toBeVisible();
});

test("a teacher prints thirty logins, and the pupils meet only each other", async ({ people }) => {
  const teacher = await secretary(people);
  const { page } = teacher;
  await page.goto("/admin/schools");
  await page.getByLabel("Player").fill(teacher.nick);
  await page.getByRole("button", { name: "Appoint" }).click();
  await expect(page.getByRole("row", { name: teacher.nick })).toBeVisible();
  await page.goto("/school");
  await page.getByLabel("Group", { exact: true }).fill("5B");
  await page.locator("[name=list]").fill(Array.from({ length: 30 }, (_, i) => `Žák číslo ${i}`).join("\n"));
  await page.getByRole("button", { name: "Make the accounts" }).dblclick();
  await expect(page.locator(".slips li")).toHaveCount(30, { timeout: 30_000 });
  await expectAccessible(page);
  const logins = await page.locator(".slips code").allTextContents();
  await page.getByRole("link", { name: "Back to the group" }).click();
  await page.getByRole("link", { name: "New tournament" }).click();
  await expect(page.locator("[name=invited]")).toHaveValue(new RegExp(`^${logins[0]},`));

  const arrive = async (nick = "", password = "") => {
    const pupil = await people.visitor();
    await pupil.page.request.post("/api/v1/sessions", { data: { nick, password } });
    return pupil.enter();
  };
  const stranger = await people.member("Stranger");
  const ann = await arrive(logins[0], logins[1]);
  await stranger.say("hello children");
  await expect(stranger.chat).toContainText("hello children");
  const bob = await arrive(logins[2], logins[3]);
  await expect(ann.page.getByRole("button", { name: logins[2] })).toBeVisible();
  await expect(ann.page.getByRole("main")).not.toContainText("Stranger");
  for (const pupil of [ann, bob]) await pupil.page.goto("/play?quick=first");
  await expect(ann.page.locator(".seat", { hasText: logins[2] })).toBeVisible();
  await expect(stranger.page.getByRole("main")).not.toContainText("Žák");
});
