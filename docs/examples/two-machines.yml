# Runs one benchmark on two machines of your own, and compares them in the job summary. Copy it to .github/workflows/
# in a project that has petwars-bench among its dependencies.
name: Two machines

# There is no pull_request trigger, since a pull request from a fork would run its code on your machines.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    strategy:
      fail-fast: false
      matrix:
        # Every runner has its system as a label. If you have several of one system, use labels of your own.
        include:
          - { machine: linux, shell: bash }
          # Windows may forbid PowerShell scripts, and npm is one there, so these steps use cmd.
          - { machine: windows, shell: cmd }
    runs-on: [self-hosted, "${{ matrix.machine }}"]
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v7
      # Both machines get the same version of Node, so that it does not count towards the difference.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      # A self-hosted workspace outlives the job, but runner.temp is emptied, so no old run is in the way.
      # Add your own --map, --routes and --algorithms here. With a --plugin, leave out --protocol.
      - name: Benchmark
        run: npx --no petwars-bench run --protocol steady --label ${{ matrix.machine }} --out "${{ runner.temp }}/run"
      # A run with a wrong answer fails the step above, and is still compared.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.machine }}
          path: ${{ runner.temp }}/run
          if-no-files-found: error
          overwrite: true

  compare:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          path: ${{ runner.temp }}/runs
      # Each run is named, so the step fails if a machine sent none.
      - name: Compare
        run: >-
          npx --no petwars-bench compare "$RUNNER_TEMP/runs/linux" "$RUNNER_TEMP/runs/windows"
          --strict --format markdown >> "$GITHUB_STEP_SUMMARY"
