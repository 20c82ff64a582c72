version: "2"
run:
  timeout: 10m
  build-tags: [apps, soak]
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
            - { pkg: cubby/internal/app, desc: the app is above them }
        fronts-go-through-the-app:
          files: ["**/tray/*.go", "**/mcp/*.go"]
          deny:
            - { pkg: cubby/bridge, desc: calls to a browser go through the app's policy }
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [cubby]
