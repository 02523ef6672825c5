import { NAMESPACE } from "../../wire.gen";

export const PING = "urn:xmpp:ping";
export const MUC = "http://jabber.org/protocol/muc";
export const STANZA_ERRORS = "urn:ietf:params:xml:ns:xmpp-stanzas";

/** Direct children only: whatever lies deeper may be somebody else's words, forwarded. */
export function children(parent: Element | undefined, name: string, namespace?: string): Element[] {
  return [...(parent?.children ?? [])].filter(
    (child) => child.localName === name && (!namespace || child.namespaceURI === namespace),
  );
}

/** The JSON object in an element's <hall> child, if it has a sound one. */
export function payloadOf<T extends object>(parent: Element | undefined): T | undefined {
  try {
    const payload = JSON.parse(children(parent, "hall", NAMESPACE)[0]?.textContent ?? "");
    return typeof payload === "object" && payload !== null ? payload : undefined;
  } catch {
    return undefined;
  }
}

/** Servers fold the case of a JID, except in its resource. */
export const foldJid = (jid: string): string => jid.replace(/^[^/]*/, (bare) => bare.toLowerCase());

export const senderOf = (stanza: Element): string => foldJid(stanza.getAttribute("from") ?? "");

/** Tells whether a room's presence shows an owner. Every <item> must say so, as an occupant could add one. */
export function showsOwner(presence: Element): boolean {
  const extensions = children(presence, "x", `${MUC}#user`);
  const items = extensions.flatMap((extension) => children(extension, "item"));
  return (
    !presence.hasAttribute("type") &&
    items.length > 0 &&
    items.every((item) => item.getAttribute("affiliation") === "owner")
  );
}

/** JSON that XML can carry: text pasted by a user may hold code points that XML forbids. */
export const encode = (payload: object): string => JSON.stringify(payload).replace(/[\ufffe\uffff]/g, "");
