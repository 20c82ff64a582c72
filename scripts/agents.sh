#!/bin/bash
# Has real agents from npm read a page, click, take a screenshot and page through long tables, led by a stand-in model on loopback.
# Run scripts/test.sh once first: it installs the browser.
#   scripts/agents.sh [GO TEST FLAGS]     such as -run RealAgents/codex
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_npm .

folder=$cache/agents
mkdir -p "$folder"
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund \
	@google/gemini-cli@0.72.0 @qwen-code/qwen-code@0.15.10 @openai/codex@0.177.3 opencode-ai@1.19.5 @anthropic-ai/claude-code@2.1.358
CUBBY_AGENTS=$folder/node_modules go test -tags agents -count=1 -v -run RealAgents ./e2e "$@"
