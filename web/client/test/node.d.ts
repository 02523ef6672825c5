// What the tests use of Node. Its full types would change those of the browser's timers in src.
declare module "node:test" {
  export function test(name: string, run: () => unknown): void;
  export function beforeEach(run: () => unknown): void;
  export const mock: {
    reset(): void;
    timers: { enable(options: { apis: string[] }): void; tick(milliseconds: number): void };
  };
}

declare module "node:assert/strict" {
  export function deepEqual(actual: unknown, expected: unknown, message?: string): void;
}
