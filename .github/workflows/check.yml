name: Check and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-24.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The tests need Caddy. Ubuntu has packaged it only since 22.10.
      - if: runner.os == 'Linux'
        run: sudo apt-get update
      - if: runner.os == 'Windows'
        run: choco install caddy --yes --no-progress
      - name: Lint and test
        run: python scripts/check.py
      - name: Build the release
        if: ${{ !cancelled() }}
        env:
          PROGRAMS: ${{ runner.os == 'Windows' && '.venv/Scripts' || '.venv/bin' }}
          RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases/latest/download
        run: >-
          "$PROGRAMS/python" scripts/release.py
          --manifest-url "$RELEASES/module.json" --download-url "$RELEASES/bleedout.zip"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: bleedout-${{ matrix.system }}
          path: dist/
