name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          path: hullwright
      # Space Station 14's content and the expected results are in a repository of their own.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.REAL_CONTENT_REPOSITORY }}
          path: shared
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            ~/.cache/hullwright-target
          key: ci-${{ hashFiles('hullwright/Cargo.lock') }}
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: hullwright/.ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --workspace --exclude bevy_hullwright --exclude shipyard --exclude hullwright-manual
