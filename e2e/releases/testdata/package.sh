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
hall migrate
dpkg --no-triggers --purge herna
[ ! -e /etc/herna ]
[ -s /var/lib/herna/herna.db ]
