#!/bin/sh
# Prints the licences of all that is built into herna, for the system that GOOS and GOARCH name.
# It fails for a module that has none.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C CGO_ENABLED=0

licences() {
	find "$1" -maxdepth 1 -type f ! -name '*.go' \( -iname 'licen[cs]e*' -o -iname '*-licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname patents \)
	case $1 in */font/gofont) echo "$1/ttfs/README" ;; esac # the fonts' licence, which lies beside no package
}

tab=$(printf '\t')
packages=$(go list -deps -f "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}$tab{{.Dir}}$tab{{\$.Dir}}{{end}}{{end}}" ./cmd/herna)

echo "Herna contains the libraries below, unchanged. The source of each is published under its name, as a Go module or an npm package."
printf '\n==== Go %s\n\n' "$(go env GOVERSION)"
cat "$(go env GOROOT)/LICENSE"

echo "$packages" | cut -f1,2 | sort -u | while IFS=$tab read -r module top; do
	# A folder between the module's top and a package may have a licence of its own.
	files=$(echo "$packages" | awk -F "$tab" -v top="$top" '$2 == top { for (f = $3; length(f) >= length(top); sub("/[^/]*$", "", f)) print f }' |
		sort -u | while read -r folder; do licences "$folder"; done | sort)
	if [ -z "$files" ]; then
		echo "$module has no licence file, so it cannot be shipped." >&2
		exit 1
	fi
	printf '\n==== %s\n' "$module"
	echo "$files" | while read -r file; do
		printf '\n-- %s\n\n' "${file#"$top"/}"
		cat "$file"
	done
done
echo
cat web/static/bundle/notices.txt
