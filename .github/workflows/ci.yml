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
    container: rust:1.95-bookworm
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
            /usr/local/cargo/registry
            ~/.cache/hullwright-target
          key: ci-${{ hashFiles('hullwright/Cargo.lock') }}
      - run: apt-get update && apt-get install -y python3-venv && rustup component add clippy rustfmt
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: hullwright/.ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked
