#!/bin/sh
# Installs, upgrades, removes and purges the .deb, as root, on throw-away layers over this system.
# Usage: unshare --mount --net package.sh SCRATCH OLD.deb NEW.deb
set -eux
[ "$(readlink /proc/self/ns/mnt)" != "$(readlink "/proc/$PPID/ns/mnt")" ]
layers=$1 old=$2 new=$3 config=/etc/herna/herna.toml
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
mount -t tmpfs none "$layers"
for folder in /etc /usr /var /lib; do
	[ ! -L $folder ] || continue
	mkdir "$layers$folder" "$layers$folder.work"
	mount -t overlay none -o "lowerdir=$folder,upperdir=$layers$folder,workdir=$layers$folder.work" $folder || exit 77
done
mount -t tmpfs none /run # hides the system's systemd from the package's scripts
cd /
hall() { runuser -u herna -- herna "$@" --config $config; }

dpkg --no-triggers --install "$old"
echo 'time-zone = "Europe/Warsaw"' >>$config
hall migrate
before=$(cat $config) version=$(herna version)

# With no terminal, a question about the edited file would fail this.
dpkg --no-triggers --install "$new" </dev/null
[ "$(cat $config)" = "$before" ]
[ "$(herna version)" != "$version" ]
hall admin staff
ls /var/lib/herna/backups/*.backup

dpkg --no-triggers --remove herna
[ ! -e /usr/bin/herna ]
[ ! -e /lib/systemd/system/herna.service ]
[ "$(cat $config)" = "$before" ]
dpkg --no-triggers --purge herna
[ ! -e /etc/herna ]
[ -s /var/lib/herna/herna.db ]

userdel herna
rm -r /var/lib/herna
dpkg --no-triggers --install "$new"
[ "$(stat -c %U:%G:%a $config /var/lib/herna | xargs)" = "root:herna:640 herna:herna:700" ]

# The service as far as it goes without systemd: the unit's command, user and capabilities.
unit=/lib/systemd/system/herna.service
setting() { sed -n "s/^$1=//p" $unit; }
capability() { setting "$1" | sed 's/^CAP_/+/' | tr '[:upper:]' '[:lower:]'; }
user="--reuid=$(setting User) --regid=$(setting Group) --init-groups --no-new-privs"
ip link set lo up # the only network here, so the authority below is nobody
sed -i 's/^#domain.*/domain = "localhost"/' $config
echo 'acme-directory = "https://127.0.0.1:1/dir"' >>$config
# shellcheck disable=SC2046,SC2086 # words are meant
{
	timeout 60 setpriv $user $(setting ExecStart) 2>&1 | grep 'ports below 1024 need the packaged service'
	setpriv $user --pdeathsig=KILL --bounding-set="-all,$(capability CapabilityBoundingSet)" \
		--inh-caps="$(capability AmbientCapabilities)" --ambient-caps="$(capability AmbientCapabilities)" $(setting ExecStart) >"$layers/log" 2>&1 &
}
MAINPID=$!
answers() { curl --noproxy '*' --fail --silent --retry 60 --retry-delay 1 --retry-connrefused "http://$1/healthz"; }
answers 127.0.0.1
if ip -6 address show lo | grep ::1; then answers '[::1]'; fi
ss -Hltn 'sport = 443' | grep :443
MAINPID=$MAINPID sh -c "$(setting ExecReload)"
answers 127.0.0.1
kill $MAINPID
wait $MAINPID
grep 'SIGHUP: the hall goes on' "$layers/log"

dpkg --no-triggers --purge herna
[ ! -e /etc/herna ]
[ -s /var/lib/herna/herna.db ]
