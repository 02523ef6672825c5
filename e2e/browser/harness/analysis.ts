import { expect, type Locator, type Page } from "@playwright/test";

/** An analysis board, on a screen that is touched. */
export class AnalysisBoard {
  readonly comment: Locator;
  readonly state: Locator;
  readonly status: Locator;

  constructor(readonly page: Page) {
    this.comment = page.getByLabel("Comment on this position");
    this.state = page.locator(".kept-state");
    this.status = page.locator(".study-status");
  }

  static async at(page: Page, address: string): Promise<AnalysisBoard> {
    await page.goto(address);
    return new AnalysisBoard(page);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Taps points, each once the hall has ruled on the position. */
  async tap(points: string): Promise<void> {
    for (const at of points.split(" ")) {
      await expect(this.page.locator(".study")).toHaveAttribute("aria-busy", "false");
      await this.page.locator(`[data-point="${at}"]`).tap();
    }
  }

  /** Goes to a move of the line on view. */
  async show(move: string): Promise<void> {
    await this.page.locator(".study-move").getByText(move, { exact: true }).tap();
  }

  async keep(name: string): Promise<void> {
    await this.page.getByLabel("Name of the analysis").fill(name);
    await this.button("Keep").tap();
  }

  expectSaved(): Promise<void> {
    return expect(this.state).toHaveText("Saved");
  }

  expectLine(moves: string[]): Promise<void> {
    return expect(this.page.locator(".study-move")).toHaveText(moves);
  }
}
