import { alternate, expect, PASSWORD, PHONE, PLAIN, type Setup, startGame, startSetup, test } from "./harness";

// No browser knows Pebble's root. The Go tests verify the chain.
const TRUSTING = { ignoreHTTPSErrors: true };

test("a package and one command give a first admin, and a game on HTTPS", async ({ people }) => {
  test.slow(); // it builds the package
  const hall = await startSetup("packaged" as Setup);
  try {
    const link = hall.url;
    people.url = new URL(link).origin;
    const admin = await people.visitor({ ...PHONE, ...TRUSTING });
    const { page } = admin;
    const opened = await page.goto(link);
    expect((await opened?.securityDetails())?.issuer).toContain("Pebble");
    await page.getByRole("main").getByRole("link", { name: "Sign up" }).click();
    await page.locator("[name=nick]").fill("Volunteer");
    for (const field of ["password", "password2"]) await page.locator(`[name=${field}]`).fill(PASSWORD);
    await page.locator("[name=password2]").press("Enter");
    await admin.button("Become the admin").click();
    await expect(page).toHaveURL(/\/admin/);
    expect((await page.goto(link))?.status(), "the link works once").toBe(404);

    const guest = await people.visitor(TRUSTING);
    const socket = guest.page.waitForEvent("websocket");
    await Promise.all([admin.enter(), guest.enter()]);
    expect((await socket).url()).toMatch(/^wss:/);
    const [black, white] = await startGame(admin, guest, PLAIN);
    await alternate(black, white, "h8 a1 i8 a3 j8 a5 k8 a7 l8");
    await expect(black.guide).toHaveText("You win. Five in a row.");
    await expect(white.stones).toHaveCount(9);

    await expect(async () => {
      await page.goto("/admin/health");
      expect(await page.getByRole("main").innerText()).toContain("It was read back whole.");
    }).toPass({ timeout: 60_000 });
    await expect(page.getByRole("main")).toContainText("The certificate for localhost is valid until");
  } finally {
    await people.dismiss();
    await hall.close();
  }
});
