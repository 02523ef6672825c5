version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # The import table of docs/architecture.md. A subpackage counts as its folder.
    depguard:
      rules:
        rules:
          list-mode: lax
          files: ["${config-path}/rules/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rules
          deny: &ours
            - pkg: github.com/herna-hall/herna
              desc: see the import table in docs/architecture.md
        rating:
          list-mode: lax
          files: ["${config-path}/rating/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rating
          deny: *ours
        migrations:
          list-mode: lax
          files: ["${config-path}/migrations/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/migrations
          deny: *ours
        store:
          list-mode: lax
          files: ["${config-path}/store/**", "!$test", "!${config-path}/store/internal/*test/**"]
          allow:
            - github.com/herna-hall/herna/migrations
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/game$
          deny: *ours
        referee:
          list-mode: lax
          files: ["${config-path}/referee/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/referee
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/events
            - github.com/herna-hall/herna/internal/fairplay
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games$
            - github.com/herna-hall/herna/internal/platform
            - github.com/herna-hall/herna/internal/protocol
          deny: *ours
        table:
          list-mode: lax
          files: ["${config-path}/referee/internal/table/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games$
            - github.com/herna-hall/herna/internal/protocol/wire
          deny: *ours
        xmppbot:
          list-mode: lax
          files: ["${config-path}/xmppbot/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/xmppbot
            - github.com/herna-hall/herna/internal/platform
            - github.com/herna-hall/herna/internal/protocol
            - github.com/herna-hall/herna/internal/xmpp/xmlstream
          deny: *ours
        web:
          list-mode: lax
          files: ["${config-path}/web/**", "!$test", "!**/sitetest/**"]
          allow:
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/rules
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/web
            - github.com/herna-hall/herna/internal/events
            - github.com/herna-hall/herna/internal/explorer
            - github.com/herna-hall/herna/internal/fairplay
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games
            - github.com/herna-hall/herna/internal/platform
            - github.com/herna-hall/herna/internal/protocol
            - github.com/herna-hall/herna/internal/xmpp/readiness
          deny: *ours
        pages-name-no-game:
          list-mode: lax
          files: ["${config-path}/web/**", "!$test", "!**/fiveanalysis/**"]
          deny:
            - {pkg: github.com/herna-hall/herna/rules, desc: pages see a game through its module}
            - {pkg: github.com/herna-hall/herna/internal/games/, desc: pages see a game through its module}
        game:
          list-mode: lax
          files: ["${config-path}/internal/game/**", "!$test"]
          deny: *ours
        games:
          list-mode: lax
          files: ["${config-path}/internal/games/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/rules
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games
            - github.com/herna-hall/herna/internal/platform
          deny: *ours
        events:
          list-mode: lax
          files: ["${config-path}/internal/events/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/rating
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/events
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games$
            - github.com/herna-hall/herna/internal/protocol/wire
          deny: *ours
        explorer:
          list-mode: lax
          files: ["${config-path}/internal/explorer/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games$
          deny: *ours
        fairplay:
          list-mode: lax
          files: ["${config-path}/internal/fairplay/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/events
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/games$
            - github.com/herna-hall/herna/internal/platform
          deny: *ours
        protocol:
          list-mode: lax
          files: ["${config-path}/internal/protocol/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/internal/game$
            - github.com/herna-hall/herna/internal/protocol
            - github.com/herna-hall/herna/internal/xmpp/xmlstream
          deny: *ours
        xmpp:
          list-mode: lax
          files: ["${config-path}/internal/xmpp/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/store
            - github.com/herna-hall/herna/internal/protocol
            - github.com/herna-hall/herna/internal/xmpp
          deny: *ours
        platform:
          list-mode: lax
          files: ["${config-path}/internal/platform/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/internal/platform
          deny: *ours
        features:
          list-mode: lax
          files: ["${config-path}/referee/internal/**", "!$test"]
          allow:
            - github.com/herna-hall/herna/referee/internal/room
            - github.com/herna-hall/herna/referee/internal/table
          deny:
            - {pkg: github.com/herna-hall/herna/referee, desc: a feature sees the room and no other feature}
        no-testkit-in-the-product:
          list-mode: lax
          files: ["${config-path}/cmd/**", "${config-path}/internal/cli/**", "!$test"]
          deny:
            - {pkg: github.com/herna-hall/herna/internal/testkit, desc: it is for tests alone}
        scratch:
          list-mode: lax
          files: ["${config-path}/internal/scratch/**", "!$test"]
          allow: [github.com/herna-hall/herna/deploy]
          deny: *ours
        referee-knows-no-xml:
          list-mode: lax
          files: ["${config-path}/referee/**", "!$test"]
          deny:
            - {pkg: encoding/xml, desc: XML is xmppbot's job}
            - {pkg: gosrc.io/xmpp, desc: XML is xmppbot's job}
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
    misspell:
      mode: restricted
  exclusions:
    presets: [comments, std-error-handling, common-false-positives]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/herna-hall/herna]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
