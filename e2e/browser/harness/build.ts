import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export function goBuild(program: string, ...args: string[]): string {
  const root = fileURLToPath(new URL("../../..", import.meta.url));
  execFileSync("go", ["build", "-o", program, ...args], { cwd: root, stdio: "inherit" });
  return program;
}

/** Builds the programs that `make test` would have provided. */
export default function build(): () => void {
  const folder = mkdtempSync(join(tmpdir(), "herna-browser-"));
  for (const [variable, source] of [
    ["HERNA_TEST_BINARY", "./cmd/herna"],
    ["HERNA_TEST_SETUP", "./e2e/setup"],
  ]) {
    process.env[variable] ||= goBuild(join(folder, source.replace(/.*\//, "")), source);
  }
  return () => rmSync(folder, { recursive: true, force: true });
}
