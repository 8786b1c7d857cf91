name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      # The checkout is the pull request merged into its base, which is then the first parent.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Install, build and test
        run: scripts/test
      - name: Time the algorithms against the base
        run: |
          mkdir -p results/gate
          scripts/regress HEAD^1 --seconds 180 --markdown results/gate/summary.md \
            --junit results/gate/junit.xml --chart results/gate/changes.svg \
            --benchmark-json results/gate/benchmark.json
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('results/gate/summary.md') != '' }}
        run: cat results/gate/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: results/gate
          if-no-files-found: ignore
