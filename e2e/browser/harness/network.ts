import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Page, WebSocketRoute } from "@playwright/test";

/** A TCP relay between a browser and a hall, which can fail the way networks do. */
export class Network {
  url = "";
  /** Which directions silently lose their bytes. */
  losing: { up?: boolean; down?: boolean } = {};
  /** Picks what a browser sends in vain; its connection then carries nothing more to the hall. */
  swallows: (sent: string) => boolean = () => false;
  private refusing = false;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((near) => this.relay(near));

  private constructor(private readonly port: number) {}

  static async before(hall: { url: string }): Promise<Network> {
    const network = new Network(Number(new URL(hall.url).port));
    await once(network.server.listen(0, "127.0.0.1"), "listening");
    network.url = `http://127.0.0.1:${(network.server.address() as AddressInfo).port}`;
    return network;
  }

  /** Resets every connection, and new ones until `mend`. */
  cut(): void {
    this.refusing = true;
    for (const socket of this.sockets) socket.destroy();
  }

  mend(): void {
    this.refusing = false;
    this.losing = {};
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private relay(near: Socket): void {
    if (this.refusing) {
      near.destroy();
      return;
    }
    const far = connect(this.port, "127.0.0.1");
    for (const [from, to, direction] of [
      [near, far, "up"],
      [far, near, "down"],
    ] as const) {
      // A stream with a hole in it is of no more use, however well the network works later.
      let holed = false;
      this.sockets.add(from.setNoDelay());
      from.on("data", (bytes) => {
        holed ||= !!this.losing[direction] || (direction === "up" && this.swallows(String(bytes)));
        if (!holed) to.write(bytes);
      });
      from.on("error", () => {});
      from.on("close", () => {
        this.sockets.delete(from);
        if (!holed) to.end();
      });
    }
  }
}

export const hallElement = (payload: object): string => `<hall xmlns="urn:herna:1">${JSON.stringify(payload)}</hall>`;

/** Stands in a page's WebSocket, to see what it sends and to change what it gets. */
export class Tap {
  readonly sent: string[] = [];
  /** The referee's and the room's JIDs, from the last token. */
  ticket = { referee: "", room: "" };
  /** Gives the stanza to deliver, or nothing to lose it. */
  incoming: (stanza: string) => string | undefined = (stanza) => stanza;
  private socket?: WebSocketRoute;

  static async on(page: Page): Promise<Tap> {
    const tap = new Tap();
    page.on("response", async (response) => {
      if (response.url().endsWith("/tokens") && response.ok()) tap.ticket = await response.json();
    });
    await page.routeWebSocket(/./, (socket) => {
      tap.socket = socket;
      const server = socket.connectToServer();
      socket.onMessage((stanza) => {
        tap.sent.push(String(stanza));
        server.send(stanza);
      });
      server.onMessage((stanza) => {
        const delivered = tap.incoming(String(stanza));
        if (delivered) socket.send(delivered);
      });
    });
    return tap;
  }

  deliver(name: string, attributes: Record<string, string>, content = ""): void {
    const written = Object.entries(attributes).map(([key, value]) => `${key}="${value}"`);
    this.socket?.send(`<${name} xmlns="jabber:client" ${written.join(" ")}>${content}</${name}>`);
  }
}
