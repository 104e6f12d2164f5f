# Copy this to .github/workflows in a repository of content, and fill in HULLWRIGHT_GIT.
name: Content

env:
  # The address of Hullwright's repository. A repository variable would not reach a pull request from a fork.
  HULLWRIGHT_GIT: ""
  # The full hash of the commit to install. Empty means the latest.
  HULLWRIGHT_REV: ""

on:
  pull_request:
  # These only fill the cache. One that the default branch made serves every pull request.
  push:
    branches: [main, master]
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

# A pull request from a fork gets no more than this.
permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - name: Choose the version of Hullwright
        id: version
        run: |
          if [ -z "$HULLWRIGHT_GIT" ]; then
            echo "::error::Fill in HULLWRIGHT_GIT at the top of this workflow."
            exit 1
          fi
          rev=${HULLWRIGHT_REV:-$(git ls-remote --exit-code -- "$HULLWRIGHT_GIT" HEAD | awk '$2 == "HEAD" { print $1 }')}
          {
            echo "rev=$rev"
            echo "key=hullwright-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$rev"
          } >> "$GITHUB_OUTPUT"
          echo ~/.hullwright/bin >> "$GITHUB_PATH"

      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: ~/.hullwright
          key: ${{ steps.version.outputs.key }}

      # It comes before the checkout, whose files could configure Cargo.
      - name: Install Hullwright
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          REV: ${{ steps.version.outputs.rev }}
        run: |
          rustup update stable --no-self-update
          cargo +stable install --locked --root ~/.hullwright --git "$HULLWRIGHT_GIT" --rev "$REV" hullwright-cli

      # Saving at the end of the job would be skipped whenever the content has a fault.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.hullwright
          key: ${{ steps.version.outputs.key }}

      # This is the merge of the pull request into its base, with both parents.
      - uses: actions/checkout@v5
        if: github.event_name == 'pull_request'
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Check out the base, and the submodules of both
        id: base
        if: github.event_name == 'pull_request'
        run: |
          # The event's base.sha may be older than the first parent, and would blame the pull request for what came between.
          before=$RUNNER_TEMP/before
          git worktree add --quiet --detach "$before" 'HEAD^1'

          for tree in "$before" .; do
            git -C "$tree" ls-files -z --stage | sed -zn 's/^160000 [^\t]*\t//p' | while IFS= read -r -d '' path; do
              # The two trees share their settings, and may have different addresses for a submodule.
              git -C "$tree" --literal-pathspecs submodule --quiet sync -- "$path" &&
                git -C "$tree" --literal-pathspecs -c url.https://github.com/.insteadOf=git@github.com: \
                  submodule --quiet update --init --depth 1 -- "$path" < /dev/null && continue
              if [ "$path" = RobustToolbox ]; then
                echo "::error::The engine, which has prototypes of its own, cannot be fetched."
                exit 1
              fi
              echo "::warning::A submodule cannot be fetched, and is left out. It may be private."
            done
          done

          # A pull request may bring the first content.
          [ -d "$before/Resources/Prototypes" ] || mkdir -p "$before/Prototypes"

      - name: Mark the faults that this pull request adds
        if: steps.base.outcome == 'success'
        run: |
          hullwright check --content "$RUNNER_TEMP/before" --write-baseline "$RUNNER_TEMP/baseline.json"
          hullwright check --content . --baseline "$RUNNER_TEMP/baseline.json" --github

      - name: Say what it changes
        id: summary
        if: ${{ !cancelled() && steps.base.outcome == 'success' }}
        run: |
          # The exit code 1 is for a new error, which the step above has reported.
          whole=$RUNNER_TEMP/content-diff.md
          hullwright diff "$RUNNER_TEMP/before" . --markdown > "$whole" || [ $? -eq 1 ]

          # GitHub drops a summary of over 1 MiB. Whole lines keep each character and each quotation intact.
          if [ "$(wc -c < "$whole")" -le 1000000 ]; then
            cat "$whole" >> "$GITHUB_STEP_SUMMARY"
          else
            {
              printf '**This summary is cut short.** The artifact content-diff of this run has all of it.\n\n'
              head -c 1000000 "$whole" | LC_ALL=C sed '$d'
            } >> "$GITHUB_STEP_SUMMARY"
            echo "cut=true" >> "$GITHUB_OUTPUT"
          fi

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.summary.outputs.cut == 'true' }}
        with:
          name: content-diff
          path: ${{ runner.temp }}/content-diff.md
          overwrite: true
