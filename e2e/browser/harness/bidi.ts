// What Playwright's WebDriver BiDi driver lacks. This reaches into the version that package.json pins.
import type { Browser, Page } from "@playwright/test";

interface Driver {
  _connection: { rawSend(message: { method: string }): void };
  delegate: {
    _session: { sessionId: string; send(method: string, params: object): Promise<unknown> };
    rawTouchscreen: { tap(progress: unknown, x: number, y: number): Promise<unknown> };
    rawKeyboard: {
      _performActions(progress: unknown, actions: object[]): Promise<unknown>;
      sendText(progress: unknown, text: string): Promise<unknown>;
    };
  };
}

const driverOf = (object: Browser | Page): Driver =>
  (object as unknown as { _connection: { toImpl(object: unknown): Driver } })._connection.toImpl(object);

export const isFirefox = (browser: Browser | null): boolean => browser?.browserType().name() === "firefox";

/** Every new context asks for a colour scheme, by a command that Firefox ESR refuses. Its pages stay light. */
export function omitColourScheme(browser: Browser): void {
  const connection = driverOf(browser)._connection;
  const send = connection.rawSend.bind(connection);
  connection.rawSend = (message) =>
    send(message.method === "emulation.setMediaFeaturesOverride" ? { ...message, method: "session.status" } : message);
}

function command(page: Page, method: string, params: object = {}): Promise<unknown> {
  const session = driverOf(page).delegate._session;
  return session.send(method, { context: session.sessionId, ...params });
}

export interface Stroke {
  from: { x: number; y: number };
  to: { x: number; y: number };
}

export function touchInFirefox(page: Page, fingers: Stroke[]): Promise<unknown> {
  const actions = fingers.map(({ from, to }, index) => ({
    type: "pointer",
    id: `finger${index}`,
    parameters: { pointerType: "touch" },
    actions: [
      { type: "pointerMove", ...from },
      { type: "pointerDown", button: 0 },
      ...(to === from ? [] : [{ type: "pointerMove", ...to }]),
      { type: "pointerUp", button: 0 },
    ],
  }));
  return command(page, "input.performActions", { actions });
}

/**
 * Left alone, a tap does nothing, Enter presses no button outside the front window,
 * and filling a number field adds to what it holds.
 */
export function mendInput(page: Page): void {
  const { rawTouchscreen, rawKeyboard } = driverOf(page).delegate;
  rawTouchscreen.tap = (_, x, y) => {
    const spot = { x, y };
    return touchInFirefox(page, [{ from: spot, to: spot }]);
  };
  const press = rawKeyboard._performActions.bind(rawKeyboard);
  rawKeyboard._performActions = async (progress, actions) => {
    await command(page, "browsingContext.activate");
    await press(progress, actions);
  };
  rawKeyboard.sendText = (progress, text) =>
    rawKeyboard._performActions(
      progress,
      [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
    );
}
