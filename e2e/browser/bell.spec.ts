import { expect, expectAccessible, PHONE, PLAIN, startGame, test } from "./harness";

test("the bell rings on a page, and at a table on a phone", async ({ people }) => {
  const [ann, bob] = [await people.member("ann"), await people.account("bob", PHONE)];
  const { page } = bob;
  const write = () => ann.page.request.post("/mail/new", { form: { to: bob.nick, subject: "Hello", body: "Hello" } });
  await write();
  await page.goto("/ladders");
  await page.getByRole("button", { name: "Notices 1" }).click();
  const notice = page.getByRole("link", { name: `New: ${ann.nick} has sent you a message.` });
  await expect(notice).toBeVisible();
  await expect(page.locator("#bell-count")).toBeHidden();
  await expectAccessible(page);
  await notice.click();
  await expect(page.getByRole("heading", { name: "Hello" })).toBeVisible();

  await startGame(ann, await bob.enter(), PLAIN);
  await write();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.locator("#bell-count")).toHaveText("1");
  await page.getByRole("button", { name: "Notices" }).click();
  const [tab] = await Promise.all([page.waitForEvent("popup"), notice.click()]);
  await expect(tab.getByRole("heading", { name: "Hello" })).toBeVisible();
  await expect(page).toHaveURL(/\/play/);
});

test("the site can be installed, and a member turns pushes on and off", async ({ people }) => {
  const hall = await people.moveToEmptyHall(["--public-url", "http://hall.test"]);
  const { page } = await people.account("ann", { ...PHONE, permissions: ["notifications"] });
  // No push service is asked for an address, and the hall is given none.
  await page.addInitScript(() => {
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ endpoint: "none" }) as PushSubscription;
  });
  let renewals = 0;
  await page.route("/api/v1/notices/push", (route) =>
    route.request().method() === "PUT" ? route.fulfill({ json: { renewals: ++renewals } }) : route.continue(),
  );
  const devtools = await page.context().newCDPSession(page);
  await page.goto("/account/notices");
  const { errors, data = "" } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const icons: { src: string }[] = JSON.parse(data).icons;
  for (const { src } of icons) await expect(await page.request.get(src)).toBeOK();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Turn on for this device" }).click();
  await expect(page.getByText("This device gets pushes")).toBeVisible();
  expect((await page.goto("/notices"))?.fromServiceWorker()).toBe(false);
  await expect.poll(() => renewals).toBe(2);

  const registered = new Promise<string>((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await devtools.send("ServiceWorker.enable");
  // The headless browser has nowhere to show a notification.
  const [worker] = page.context().serviceWorkers();
  await worker?.evaluate(
    `void (registration.showNotification = (title, { body }) => (self.shown = title + ": " + body))`,
  );
  const push = JSON.stringify({ title: "Herna", body: "It is your turn.", link: "/", tag: "a" });
  await devtools.send("ServiceWorker.deliverPushMessage", {
    origin: hall.url,
    registrationId: await registered,
    data: push,
  });
  await expect.poll(() => worker?.evaluate("self.shown")).toBe("Herna: It is your turn.");

  await page.goto("/account/notices");
  await page.getByRole("button", { name: "Turn off for this device" }).click();
  await expect(page.getByRole("button", { name: "Turn on for this device" })).toBeVisible();
});
