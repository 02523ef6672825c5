-- Prosody 0.12 or 13 for a hall of your own. Install as /etc/prosody/prosody.cfg.lua,
-- replace example.org, and choose both secrets below.
--
-- Every port is on loopback: browsers come through the reverse proxy
-- (nginx.conf), and the referee runs on this machine.

pidfile = "/run/prosody/prosody.pid"
data_path = "/var/lib/prosody"
plugin_paths = { "/etc/prosody/modules" } -- put mod_herna_room.lua there
certificates = "/etc/prosody/certs"
log = { info = "/var/log/prosody/prosody.log" }

interfaces = { "127.0.0.1" }
c2s_ports = { 5222 }
component_interfaces = { "127.0.0.1" }
component_ports = { 5347 }
http_interfaces = { "127.0.0.1" }
http_ports = { 5280 } -- /http-bind and /xmpp-websocket
https_ports = {}
http_default_host = "anon.example.org" -- whatever Host header the proxy passes on

modules_enabled = { "disco", "roster", "saslauth", "tls", "ping", "bosh", "websocket" }

-- No federation: anonymous players must not reach other servers.
modules_disabled = { "s2s", "s2s_auth_certs", "offline" }
s2s_ports = {}

-- TLS ends at the proxy.
consider_bosh_secure = true
consider_websocket_secure = true

-- By default Prosody collects garbage whenever its memory has grown by 5%, and in so few steps
-- that every move waits for it. Lua 5.4 counts the speed in far larger units than earlier versions:
-- 1 is its gentlest, and 4 is already five times as fast.
gc = { mode = "incremental", threshold = 200, speed = (Lua or _G)._VERSION == "Lua 5.4" and 1 or 200 }

c2s_stanza_size_limit = 65536
network_settings = { nagle = false, tcp_backlog = 1024 }

-- The referee's account, if it logs in as one: prosodyctl adduser referee@example.org
VirtualHost "example.org"
	authentication = "internal_hashed"

VirtualHost "anon.example.org"
	authentication = "anonymous"

Component "muc.example.org" "muc"
	-- Only accounts of example.org and the admins below may create rooms, so players cannot squat one.
	restrict_room_creation = "local"
	admins = { "referee@referee.example.org", "referee@standby.example.org" }
	-- Every referee owns every room, so that a standby can take one over.
	component_admins_as_room_owners = true
	muc_tombstones = false
	modules_enabled = { "herna_room" }

-- A component is faster than an account. Each referee process needs its own.
Component "referee.example.org"
	component_secret = "CHANGE-ME"

Component "standby.example.org"
	component_secret = "CHANGE-ME"
