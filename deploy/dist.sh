#!/bin/sh
# Builds an archive for each system, a .deb for each Linux one, and their checksums.
# One commit and one version of Go give the same bytes in any folder, at any time.
# Usage: deploy/dist.sh FOLDER [OS/ARCH...]
# It needs git, GNU tar and coreutils, dpkg-deb for Linux and zip for Windows.
# DEBFULLNAME and DEBEMAIL name the maintainer of the .deb.
set -eu
out=$(mkdir -p "$1" && cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
umask 022

case $* in *linux/*) command -v dpkg-deb >/dev/null || { echo "Install dpkg, for the .deb." >&2 && exit 1; } ;; esac
case $* in *windows/*) command -v zip >/dev/null || { echo "Install zip, for Windows." >&2 && exit 1; } ;; esac

SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH LC_ALL=C TZ=UTC CGO_ENABLED=0 GOFLAGS=-trimpath GOWORK=off GOAMD64=v1 GOARM64=v8.0

# As in Debian's own tools, DEBEMAIL may hold a name too.
case ${DEBEMAIL-} in
*'<'*'>') maintainer="${DEBFULLNAME:-${DEBEMAIL%% <*}} <${DEBEMAIL##*<}" ;;
*) maintainer="${DEBFULLNAME:-The Herna project} <${DEBEMAIL:-nobody@herna.invalid}>" ;;
esac

# settle FOLDER: takes the checkout's modes and times out.
settle() {
	chmod -R u=rwX,go=rX,a-s "$1"
	find "$1" -exec touch --date="@$SOURCE_DATE_EPOCH" {} +
}

# archive: packs $folder, which holds the program and its papers.
archive() {
	mkdir "$folder/docs" "$folder/deploy"
	cp LICENSE README.md CHANGELOG.md "$folder/"
	cp docs/*.md docs/*.png "$folder/docs/"
	cp deploy/herna.toml deploy/herna.service deploy/nginx.conf deploy/*.lua deploy/*.yml "$folder/deploy/"
	settle "$folder"
	if [ "$GOOS" = windows ]; then
		(cd "$scratch" && find "$name" | sort | zip -q -X -@ "$out/$name.zip")
	else
		tar -c -f "$folder.tar" -C "$scratch" --format=ustar --sort=name --owner=0 --group=0 --numeric-owner "$name"
		gzip -n <"$folder.tar" >"$out/$name.tar.gz"
	fi
}

# deb: lays the archive's files out as Debian has them.
deb() {
	root=$folder.deb doc=$folder.deb/usr/share/doc/herna
	mkdir -p "$root/DEBIAN" "$root/usr/bin" "$root/usr/share/herna" "$root/etc/herna" "$root/lib/systemd/system" "$doc"
	mv "$folder/herna" "$root/usr/bin/"
	mv "$folder/deploy/herna.toml" "$root/usr/share/herna/"
	mv "$folder/deploy/herna.service" "$root/lib/systemd/system/"
	mv "$folder/deploy" "$doc/examples"
	mv "$folder"/docs/* "$folder/herna-notices.txt" "$folder/CHANGELOG.md" "$doc/"
	printf '\nFor the libraries that are built in, see herna-notices.txt.\n' | cat LICENSE - >"$doc/copyright"
	printf 'herna (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
		"$version" "$maintainer" "$(date -R --date="@$SOURCE_DATE_EPOCH")" | gzip -9n >"$doc/changelog.gz"
	(cd "$root" && find lib usr -type f | sort | xargs md5sum >DEBIAN/md5sums)
	for script in postinst prerm postrm; do install -m 755 deploy/debian/$script "$root/DEBIAN/"; done
	kib=$(find "$root/lib" "$root/usr" -type f -printf '%s\n' | awk '{ sum += int($1 / 1024) + 1 } END { print sum }')
	sed -e "s/@VERSION@/$version/; s/@ARCH@/$GOARCH/; s/@SIZE@/$kib/" \
		-e "s/@MAINTAINER@/$(printf %s "$maintainer" | sed 's|[\\/&]|\\&|g')/" deploy/debian/control >"$root/DEBIAN/control"
	settle "$root"
	dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$out/herna_${version}_$GOARCH.deb" >/dev/null
}

rm -f "$out"/herna[-_]* "$out/SHA256SUMS"
for target; do
	export GOOS="${target%/*}" GOARCH="${target#*/}"
	binary=$scratch/herna$(go env GOEXE)
	go build -buildvcs=auto -ldflags='-s -w' -o "$binary" ./cmd/herna
	# What `herna version` says; a tilde sorts a build between tags before the next tag.
	version=$(go version -m "$binary" | awk '$1 == "mod" { print $3 }' | sed 's/^v//; s/-/~/g; s/^(devel)$/0~devel/')
	name=herna_${version}_${GOOS}_$GOARCH
	folder=$scratch/$name
	mkdir "$folder"
	mv "$binary" "$folder/"
	deploy/notices.sh >"$folder/herna-notices.txt"
	archive
	[ "$GOOS" != linux ] || deb
done
cd "$out"
sha256sum herna_* | tee SHA256SUMS
