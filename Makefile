# `make test` is all that a contributor needs; docs/contributing.md has the rest.

BUILD := $(CURDIR)/dist/test
LINT := $(HOME)/.cache/herna/lint/bin/golangci-lint
NPM_DIRS := web/client e2e/browser
WIRE := web/client/src/wire.gen.ts

# What may not be redistributed, and so lies outside the checkout.
export HERNA_TEST_DATA ?= $(abspath ../shared/data)
CONFORMANCE := $(abspath ../shared/conformance)

# One set of settings for every build but the race detector's, so that they share a cache.
export GOFLAGS += -trimpath
export CGO_ENABLED := 0

.PHONY: test test-client test-go test-browser skipped lint chaos dist wire bundle programs tools npm clean

test: tools npm programs
	$(WITH_SERVERS) $(MAKE) --no-print-directory test-client test-go test-browser skipped

skipped:
	@test -f "$(HERNA_TEST_DATA)/games-swap2.jsonl" || echo "SKIPPED: the tests over real games. Set HERNA_TEST_DATA to their folder."
	@test -d "$(CONFORMANCE)" || echo "SKIPPED: the independent conformance client, which is not in $(CONFORMANCE)."

test-client:
	cd web/client && node test/run.mjs

# SQLite is translated C with locks of its own, and five times slower if the race detector watches it too.
# Its driver stays watched: the linker would else take its unwatched copy of sync.Map, and report false races.
UNWATCHED := $(foreach package,sqlite/lib libc,-gcflags='modernc.org/$(package)=-race=false -d=checkptr=0')

test-go:
	CGO_ENABLED=1 go test -race $(UNWATCHED) -timeout 20m ./...
	GOARCH=arm64 go test -exec qemu-aarch64 ./internal/games/five/engine/network

test-browser:
	cd e2e/browser && npx playwright test

WITH_SERVERS = HERNA_TEST_REQUIRE=1 HERNA_TEST_BINARY=$(BUILD)/herna HERNA_TEST_SETUP=$(BUILD)/setup $(BUILD)/withdatabases

programs:
	go build -o $(BUILD)/ ./cmd/herna ./e2e/setup ./internal/testkit/testenv/withdatabases

chaos: tools programs
	$(WITH_SERVERS) go test -count=1 -timeout 60m -v ./e2e/chaos -chaos.full

lint: npm
	.ci/install lint
	$(LINT) run ./...
	go run ./web/internal/wiregen | diff $(WIRE) - || { echo "$(WIRE) is stale: run 'make wire'." >&2; exit 1; }
	web/client/node_modules/.bin/biome ci --error-on-warnings
	cd web/client && npx tsc
	cd e2e/browser && npx tsc
	.ci/check-bundle

wire:
	go run ./web/internal/wiregen > $(WIRE)

bundle: npm wire
	cd web/client && node build.mjs

dist:
	deploy/dist.sh dist

tools:
	.ci/install servers

npm: $(NPM_DIRS:=/node_modules/.package-lock.json)

%/node_modules/.package-lock.json: %/package-lock.json
	.ci/install node
	cd $* && npm ci --no-audit --no-fund

clean:
	rm -rf dist e2e/browser/test-results
