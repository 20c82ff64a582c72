version: "2"
run:
  build-tags: [agents, apps, killpoints, soak]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [cancelled]
    depguard:
      rules:
        only-mcp-imports-the-sdk:
          files: ["!**/mcp/*.go", "!**/e2e/*.go", "!**/examples/**"]
          deny:
            - { pkg: github.com/modelcontextprotocol, desc: only the mcp package speaks MCP }
        chrome-and-bridge-are-leaves:
          files: ["**/chrome/*.go", "**/bridge/*.go"]
          deny:
            - { pkg: cubby/chrome, desc: chrome and bridge do not know each other }
            - { pkg: cubby/bridge, desc: chrome and bridge do not know each other }
            - { pkg: cubby/internal/browsers, desc: the supervisors are above them }
        agents-go-through-the-gate:
          files: ["**/mcp/*.go", "!$test"]
          deny:
            - { pkg: cubby/internal/owner, desc: no tool leads to the person's operations }
            - { pkg: cubby/internal/app, desc: a tool reaches a browser through its pass }
        the-tray-and-the-window-go-through-the-owner:
          files: ["**/tray/*.go", "**/internal/window/*.go"]
          deny:
            - { pkg: cubby/bridge, desc: each click is one of the person's operations }
            - { pkg: cubby/internal/app, desc: each click is one of the person's operations }
            - { pkg: cubby/internal/browsers, desc: each click is one of the person's operations }
            - { pkg: cubby/internal/policy, desc: each click is one of the person's operations }
        platform-imports-nothing-above-it:
          files: ["**/internal/platform/**"]
          list-mode: lax
          allow: [cubby/internal/platform, cubby/internal/fault]
          deny:
            - { pkg: cubby/, desc: the platform packages know nothing of Cubby }
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [cubby]
