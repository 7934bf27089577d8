# Fails a pull request that makes your pathfinder wrong or slower. Copy it to .github/workflows/.
name: Pathfinder gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      # What is checked out is the pull request merged into its base, so the base is its first parent.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - name: Gate
        run: >-
          npx --no petwars-bench gate --plugin src/nav/bench.ts --base HEAD^1
          --map level.tmx --random-routes 200 --format markdown >> "$GITHUB_STEP_SUMMARY"
