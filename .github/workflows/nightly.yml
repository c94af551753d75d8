name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Make this commit the new baseline, after an intended change
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  # A job of its own, so that no other check can lose the night's entry by failing or timing out.
  track:
    runs-on: ubuntu-latest
    permissions:
      contents: write # for the branch that keeps the history
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    env:
      # A branch, because caches and artifacts expire.
      HISTORY_BRANCH: performance-history
      HISTORY: results/history
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -qq
          apt-get install -qq --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "*"
          git config --global user.name "github-actions[bot]"
          git config --global user.email "41898282+github-actions[bot]@users.noreply.github.com"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Check out the history, or start one
        id: history
        run: |
          if git show-ref --quiet "refs/remotes/origin/$HISTORY_BRANCH"; then
            git worktree add "$HISTORY" "$HISTORY_BRANCH"
          else
            git worktree add --detach "$HISTORY"
            git -C "$HISTORY" switch --orphan "$HISTORY_BRANCH"
          fi
      - run: ci/nightly track
        env:
          ACCEPT: ${{ inputs.accept }}
      - name: Keep the history, after a regression too
        if: ${{ always() && steps.history.outcome == 'success' }}
        working-directory: ${{ env.HISTORY }}
        run: |
          git add --all
          if ! git diff --cached --quiet; then
            git commit --quiet --message "Measure $GITHUB_SHA"
            git push origin "$HISTORY_BRANCH"
          fi
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat build/nightly/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: track
          path: build/nightly

  checks:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init
    timeout-minutes: 240
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -qq
          apt-get install -qq --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "*"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ci/install slurm
      - run: ci/nightly
        timeout-minutes: 220 # before the job's, so that the logs are still kept
        env:
          SKIP: track
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat build/nightly/summary.md build/nightly/benchmarks.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: nightly
          path: build/nightly
