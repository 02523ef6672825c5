import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

export type Setup = "builtin-websocket" | "builtin-bosh" | "prosody" | "ejabberd";

export interface RunningHall {
  url: string;
  close(): Promise<void>;
}

// Every browser comes from one address.
const env = { ...process.env, HERNA_LIMIT_FACTOR: "100" };

function program(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set`);
  return path;
}

async function end(child: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** `herna serve` on a scratch folder, with SQLite and the built-in XMPP server. */
export class Hall implements RunningHall {
  readonly data = mkdtempSync(join(tmpdir(), "herna-hall-"));
  log = "";
  private child?: ChildProcess;

  private constructor(
    readonly url: string,
    private readonly flags: string[],
    private readonly binary: string,
  ) {}

  static async start(flags: string[] = [], binary = program("HERNA_TEST_BINARY")): Promise<Hall> {
    const hall = new Hall(`http://127.0.0.1:${await freePort()}`, flags, binary);
    await hall.restart();
    return hall;
  }

  /** Starts the process, on the same address and data as before. One that still runs is killed first. */
  async restart(): Promise<void> {
    await this.kill();
    const flags = ["serve", "--listen", new URL(this.url).host, "--data", this.data, ...this.flags];
    const child = spawn(this.binary, flags, { env });
    this.child = child;
    for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (this.log += text));
    const readiness = async () => {
      if (child.exitCode !== null) throw new Error(`herna serve stopped:\n${this.log}`);
      return (await fetch(`${this.url}/readyz`).catch(() => undefined))?.status;
    };
    await expect.poll(readiness, { timeout: 60_000, intervals: [50] }).toBe(200);
  }

  /** Runs another herna command, such as `admin`, on this hall's data. */
  run(command: string[], input?: string): string {
    const options = { env: { ...env, HERNA_DATA: this.data }, input, encoding: "utf8" } as const;
    return execFileSync(this.binary, command, options);
  }

  kill(): Promise<void> {
    return end(this.child, "SIGKILL");
  }

  async close(): Promise<void> {
    await end(this.child, "SIGTERM");
    rmSync(this.data, { recursive: true, force: true });
  }
}

/** Starts a hall with the servers that a set-up names; see e2e/setup. */
export async function startSetup(setup: Setup, flags: string[] = []): Promise<RunningHall> {
  const child = spawn(program("HERNA_TEST_SETUP"), [setup, ...flags], { env });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  for await (const url of createInterface(child.stdout)) return { url, close: () => end(child, "SIGTERM") };
  throw new Error(`the set-up ${setup} did not start:\n${log}`);
}
