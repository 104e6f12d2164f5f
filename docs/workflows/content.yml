# Copy this to .github/workflows in a repository of content. Set the repository variable
# HULLWRIGHT_GIT to the address of Hullwright's repository.
name: Content

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .before
          submodules: true
      - uses: actions/cache@v4
        with:
          path: ~/.hullwright
          key: hullwright-${{ github.run_id }}
          restore-keys: hullwright-
      - name: Install Hullwright, unless the cached one is the latest
        env:
          SOURCE: ${{ vars.HULLWRIGHT_GIT }}
        run: |
          cargo install --locked --root ~/.hullwright --git "$SOURCE" hullwright-cli
          echo ~/.hullwright/bin >> "$GITHUB_PATH"
      - name: Mark the faults that this pull request adds
        run: |
          hullwright check --content .before --write-baseline "$RUNNER_TEMP/baseline.json"
          hullwright check --content . --baseline "$RUNNER_TEMP/baseline.json" --github
      - name: Say what it changes
        if: ${{ !cancelled() }}
        run: hullwright diff .before . --markdown >> "$GITHUB_STEP_SUMMARY"
