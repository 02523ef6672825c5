const JUST_AFTER_MS = 10_000;

/**
 * Notices a window that was hidden after its player had seen the position to move in.
 * To be elsewhere while the opponent thinks is ordinary, and is not reported.
 */
export class Glances {
  private step?: number;
  private back?: number;

  hid(step: number): void {
    this.step = step;
    this.back = undefined;
  }

  shown(now = performance.now()): void {
    this.back ??= now;
  }

  justBack(step: number, now = performance.now()): boolean {
    return step === this.step && now - (this.back ?? now) <= JUST_AFTER_MS;
  }
}
