import type { Page } from "@playwright/test";
import { expect, PASSWORD, PHONE, test, uniqueNick } from "./harness";

const button = (page: Page, name: string) => page.getByRole("main").getByRole("button", { name, exact: true });

const city = (page: Page) => page.getByRole("textbox", { name: "City" });

/** Clicks again after the hall has taken the form, as on a connection that is slow to bring the answer. */
async function clickTwice(page: Page, name: string): Promise<void> {
  const box = await button(page, name).boundingBox();
  if (!box) throw new Error(`no button ${name}`);
  const click = () => page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  // The hall's answer is held back before the browser has seen even its cookies.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Fetch.enable", { patterns: [{ resourceType: "Document", requestStage: "Response" }] });
  const answered = () => new Promise((resolve) => devtools.once("Fetch.requestPaused", resolve));
  await Promise.all([answered(), click()]);
  await Promise.all([answered(), click()]);
  await devtools.send("Fetch.disable");
}

test("without scripts, a second click or a reload does nothing twice, and an ended session loses nothing", async ({
  people,
}) => {
  const bob = await people.account("bob");
  const { page } = await people.visitor({ javaScriptEnabled: false, viewport: { width: 360, height: 1400 } });
  const nick = uniqueNick("ann");
  await page.goto("/signup?next=/account/bots");
  await page.getByLabel("Nickname").fill(nick);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.getByLabel("Password again").fill(PASSWORD);
  await clickTwice(page, "Sign up");
  await expect(page).toHaveURL("/account/bots");

  await page.getByLabel("Nickname").fill(uniqueNick("golem"));
  await page.getByLabel("Nickname").press("Enter");
  const key = await page.locator(".secret").innerText();
  await page.reload();
  await expect(page.locator(".secret")).toHaveText(key);

  await page.goto("/events/new");
  await page.getByLabel("Name", { exact: true }).fill(`Cup of ${nick}`);
  await page
    .getByLabel("Start", { exact: true })
    .fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
  await button(page, "Create").focus();
  await clickTwice(page, "Create");
  await expect(page).toHaveURL(/events\/\d+/);
  await page.goto("/events");
  await expect(page.getByRole("link", { name: `Cup of ${nick}` })).toHaveCount(1);

  await page.goto("/account");
  await city(page).fill("Brno");
  await page
    .getByLabel("Picture")
    .setInputFiles({ name: "me.jpg", mimeType: "image/jpeg", buffer: Buffer.alloc(9 << 20) });
  await button(page, "Upload").click();
  await expect(page.getByRole("alert")).toContainText("at most 8 MB");
  await expect(city(page)).toHaveValue("Brno");

  await page.goto(`/mail/new?to=${bob.nick}`);
  await page.getByLabel("Subject").fill("Friday");
  await page.getByLabel("Message").fill("Are you\ncoming at six?");
  await expect(await page.request.delete("/api/v1/sessions")).toBeOK();
  await button(page, "Send").click();
  await page.getByLabel("Nickname").fill(nick);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Log in").click();
  await clickTwice(page, "Send it now");
  await expect(page).toHaveURL("/mail/sent");
  await bob.page.goto("/mail");
  await bob.page.getByRole("link", { name: "Friday" }).click();
  await expect(bob.page.getByText("Are you coming at six?")).toBeVisible();
});

test("a phone's large photo is shrunk, and saved with what was typed", async ({ people }) => {
  const { page } = await people.account("ann", PHONE);
  await page.goto("/account");
  const jpeg = await page.evaluate(() =>
    Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 }).toDataURL("image/jpeg"),
  );
  const buffer = Buffer.concat([Buffer.from(jpeg.split(",")[1] ?? "", "base64"), Buffer.alloc(9 << 20)]);
  await city(page).fill("Brno");
  await page.getByLabel("Picture").setInputFiles({ name: "me.jpg", mimeType: "image/jpeg", buffer });
  await button(page, "Upload").click();
  await expect(page.locator("img.portrait")).toHaveJSProperty("naturalWidth", 320);
  await expect(city(page)).toHaveValue("Brno");
});

test("the front page shows nobody online while the hall cannot be reached", async ({ people }) => {
  const { page } = await people.visitor();
  await page.goto("/");
  await page.context().setOffline(true);
  await expect(page.getByText("The hall cannot be reached")).toBeVisible();
  await expect(page.locator("#crowd")).toBeHidden();
  await page.context().setOffline(false);
  await expect(page.locator("#crowd")).toBeVisible();
  await expect(page.getByText("The hall cannot be reached")).toBeHidden();
});
