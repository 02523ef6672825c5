# A bot that speaks the public protocol by itself, over BOSH, with nothing but Python.
import itertools, json, os, secrets, sys, urllib.parse, urllib.request
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr

def post(url, body, headers={}):
    request = urllib.request.Request(urllib.parse.urljoin(sys.argv[1], url), body.encode(), headers)
    return urllib.request.urlopen(request).read()

ticket = json.loads(post("/api/v1/tokens", "", {"Authorization": "Bearer " + os.environ["HERNA_KEY"]}))
referee, numbers, session, outbox = quoteattr(ticket["referee"]), itertools.count(secrets.randbits(32)), "", []

def exchange(attributes=""):
    """Sends what is waiting in one BOSH request, and answers the referee's pings in the next."""
    stanzas, outbox[:] = "".join(outbox), []
    body = ET.fromstring(post(ticket["bosh"], f"<body xmlns='http://jabber.org/protocol/httpbind' "
        f"xmlns:xmpp='urn:xmpp:xbosh' rid='{next(numbers)}' {session} {attributes}>{stanzas}</body>"))
    if body.get("type") == "terminate":
        sys.exit("the connection has ended")
    for ping in body.findall("{*}iq[@type='get']"):
        outbox.append(f"<iq xmlns='jabber:client' type='result' id={quoteattr(ping.get('id'))} to={quoteattr(ping.get('from'))}/>")
    return body

def until(path, attributes=""):
    while (found := exchange(attributes).find(path)) is None:
        attributes = ""
    return found

def command(op, **fields):
    name = next(names)
    outbox.append(f"<iq xmlns='jabber:client' type='set' id='{name}' to={referee}>"
        f"<hall xmlns='urn:herna:1'>{escape(json.dumps({'op': op, **fields}))}</hall></iq>")
    return json.loads(until(f"{{*}}iq[@id='{name}']").findtext(".//{urn:herna:1}hall"))

def choose(moves):
    x, y = (ord(moves[-1][0]), int(moves[-1][1:])) if moves else (ord("h"), 8)
    free = [(c, r) for c in range(ord("a"), ord("p")) for r in range(1, 16) if f"{chr(c)}{r}" not in moves]
    return "%c%d" % min(free, key=lambda p: (p[0] - x) ** 2 + (p[1] - y) ** 2)

names, domain = itertools.count(), "to=" + quoteattr(ticket["domain"])
session = "sid=" + quoteattr(exchange(domain + " wait='2' hold='1' ver='1.6' xmpp:version='1.0'").get("sid"))
outbox.append("<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='ANONYMOUS'/>")
until("{*}success")
until("{*}features", domain + " xmpp:restart='true'")
outbox.append("<iq xmlns='jabber:client' type='set' id='bind'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>")
until("{*}iq[@id='bind']")

nick = command("hello", token=ticket["token"])["nick"]
outbox.append(f"<presence xmlns='jabber:client' to={referee}/>")
table = command("open", game="gomoku", opening="none", minutes=10)["table"]
command("sit", table=table)
print("waiting at table", table, flush=True)
while (state := command("state", table=table))["status"] != "over":
    if state["status"] == "waiting" and all(state["seats"]):
        command("start", table=table)
    if state.get("turn") == nick:
        command("move", table=table, step=state["step"], at=choose(state.get("moves") or []))
    else:
        exchange()  # returns at the next event, or after two seconds
print("result:", state.get("result"))
command("leave", table=table)
