# Runs one benchmark on several machines and compares them in the job summary.
# It works as it is in any project that has petwars-bench among its dependencies.
name: Benchmark

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      # Add your own --routes and --algorithms here. With a --plugin, leave out --protocol.
      - run: npx --no petwars-bench run --protocol steady --label ${{ matrix.os }} --out runs/${{ matrix.os }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: run-${{ matrix.os }}
          path: runs/${{ matrix.os }}

  compare:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: run-*
          path: runs
      - run: npx --no petwars-bench compare runs/* --strict --format markdown >> "$GITHUB_STEP_SUMMARY"
