# Only the Linux job's script has been run, and not on GitHub. The other two jobs are linted and untried.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium only as a snap. The tests kill processes, and an init has to reap them.
    container:
      image: node:20.19-bookworm
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: brew install tmux
      - name: Test the inbox, in Claude Code and in the terminal
        # Without CI, a test may skip for want of a program.
        run: >-
          env -u CI npm test --
          test/inbox test/commands test/local test/cli/verbs.spec.ts test/mcp/stdio.spec.ts test/hooks test/tui

  windows:
    runs-on: windows-latest
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run deps
      - name: Test the rules
        # The other tests need tmux, a POSIX shell or file modes.
        run: >-
          npx vitest run test/commands test/inbox/apply test/inbox/band test/inbox/delivery
          test/inbox/file-store test/inbox/lock test/inbox/tools
      - name: Ask, answer and wait with the real command
        env:
          AGENT_INBOX_DIR: ${{ runner.temp }}/inbox
        run: |
          inbox() { node launcher/agent-inbox.cjs "$@"; }
          inbox add "Which database?" --option Postgres --option SQLite
          inbox answer 1 b
          inbox wait 1 --timeout 10s --json | grep '"choice": "SQLite"'
          inbox demo
