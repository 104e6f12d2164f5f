name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  programs:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build the wheel, and play the tour from it
        run: |
          pip wheel . --no-deps --wheel-dir dist
          pip install dist/*.whl
          hullwright run
      - name: Build the command and the game
        env:
          NAME: hullwright-${{ matrix.name }}
        run: |
          for crate in hullwright-cli shipyard; do
            cargo install --locked --path "crates/$crate" --root "$NAME" --no-track --target-dir target
          done
          cp LICENSE-* "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  hosts:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, hosts: c dotnet godot web }
          - { os: windows-latest, name: windows-x86_64, hosts: c dotnet godot }
          - { os: macos-latest, name: macos-arm64, hosts: c dotnet godot }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: "8"
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - name: Package each host
        env:
          HOSTS: ${{ matrix.hosts }}
          SYSTEM: ${{ matrix.name }}
        run: |
          mkdir dist
          for host in $HOSTS; do
            hosts/package "$host"
            suffix=-$SYSTEM
            [ "$host" != web ] || suffix=
            tar -czf "dist/hullwright-$host$suffix.tar.gz" -C target/hosts/dist "$host"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: hosts-${{ matrix.name }}
          path: dist

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: editors/vscode/*.vsix

  draft:
    if: github.ref_type == 'tag'
    needs: [programs, hosts, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
