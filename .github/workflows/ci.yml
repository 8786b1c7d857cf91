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

# In Debian 12, because other versions of clang-format and clang-tidy judge this tree differently.
jobs:
  tests:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    steps:
      - name: Install git, without which the checkout is no repository
        run: |
          apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 20
    steps:
      - name: Install git, without which the checkout is no repository
        run: |
          apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
          git config --system --add safe.directory '*'
      # The checkout is the pull request merged into its base, which is then the first parent.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - name: Install, build and test
        run: scripts/test
      - name: Time the algorithms against the base
        run: |
          mkdir -p results/gate
          scripts/regress HEAD^1 --markdown results/gate/summary.md \
            --junit results/gate/junit.xml --chart results/gate/changes.svg \
            --benchmark-json results/gate/benchmark.json
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('results/gate/summary.md') != '' }}
        run: cat results/gate/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: results/gate
          if-no-files-found: ignore
