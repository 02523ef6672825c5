import type { Line, Snapshot, Ticket } from "../../../web/client/src/wire.gen";
import { hallElement } from "./network";

const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: "<", gt: ">", amp: "&" };

const payloadOf = (stanza: string) =>
  JSON.parse(/<hall[^>]*>(.*)<\/hall>/s.exec(stanza)?.[1].replace(/&(\w+);/g, (_, name) => ENTITIES[name]) ?? "{}");

/** A guest who asks the referee over the built-in server's BOSH, with no browser and none of the client's code. */
export class Witness {
  /** The table chat that the referee has passed on. */
  readonly heard: Line[] = [];
  private readonly leaving = new AbortController();
  private question?: { resolve(stanza: string): void; reject(error: unknown): void };
  private session = "";
  private requests = 0;
  private open = 0;
  private outbox = "";

  private constructor(
    private readonly address: URL,
    private readonly referee: string,
  ) {}

  static async at(hall: { url: string }, table: number): Promise<Witness> {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" };
    const { bosh, referee, domain, token }: Ticket = await (await fetch(`${hall.url}/api/v1/tokens`, request)).json();
    const witness = new Witness(new URL(bosh, hall.url), referee);
    await witness.logIn(domain);
    await witness.ask({ op: "hello", token });
    await witness.ask({ op: "join", table });
    return witness;
  }

  state(table: number): Promise<Snapshot> {
    return this.ask({ op: "state", table });
  }

  leave(): void {
    this.leaving.abort();
  }

  /** Takes one question at a time. */
  private async ask(command: object): Promise<Snapshot> {
    const stanza = await new Promise<string>((resolve, reject) => {
      this.question = { resolve, reject };
      this.send(`<iq xmlns="jabber:client" type="set" id="q" to="${this.referee}">${hallElement(command)}</iq>`);
    });
    const answer = payloadOf(stanza);
    if (answer.error) throw new Error(`the referee refused ${JSON.stringify(command)}: ${answer.error}`);
    return answer;
  }

  private async logIn(domain: string): Promise<void> {
    const greeting = await this.post("", `to="${domain}" hold="1" wait="30" ver="1.6" xmpp:version="1.0"`);
    this.session = /sid=.[^'"]+./.exec(greeting)?.[0] ?? "";
    await this.post('<auth xmlns="urn:ietf:params:xml:ns:xmpp-sasl" mechanism="ANONYMOUS"/>');
    await this.post("", `to="${domain}" xmpp:restart="true"`);
    await this.post(
      '<iq xmlns="jabber:client" type="set" id="b"><bind xmlns="urn:ietf:params:xml:ns:xmpp-bind"/></iq>',
    );
  }

  /** Keeps one request open. A second makes the server answer the first, so there are never more than two. */
  private pump(): void {
    if (this.open === 2 || (this.open === 1 && !this.outbox)) return;
    const stanzas = this.outbox;
    this.outbox = "";
    this.open++;
    this.post(stanzas).then(
      (body) => {
        this.open--;
        for (const [stanza] of body.matchAll(/<(iq|message) [^>]*[^/]>.*?<\/\1>/gs)) this.receive(stanza);
        this.pump();
      },
      (error) => this.question?.reject(error),
    );
  }

  private send(stanza: string): void {
    this.outbox += stanza;
    this.pump();
  }

  private receive(stanza: string): void {
    const [, id] = /^<iq[^>]* id=.([^'"]+)/.exec(stanza) ?? [];
    if (!id) this.heard.push(...(payloadOf(stanza).lines ?? []));
    else if (!stanza.includes("urn:xmpp:ping")) this.question?.resolve(stanza);
    else this.send(`<iq xmlns="jabber:client" type="result" id="${id}" to="${this.referee}"/>`);
  }

  private async post(stanzas: string, attributes = ""): Promise<string> {
    const namespaces = 'xmlns="http://jabber.org/protocol/httpbind" xmlns:xmpp="urn:xmpp:xbosh"';
    const body = `<body ${namespaces} rid="${++this.requests}" ${this.session} ${attributes}>${stanzas}</body>`;
    const response = await fetch(this.address, { method: "POST", body, signal: this.leaving.signal });
    const answer = await response.text();
    if (!response.ok || /^<body[^>]* type=.terminate/.test(answer)) throw new Error(`BOSH has ended: ${answer}`);
    return answer;
  }
}
