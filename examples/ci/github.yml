name: gov

on:
  # "edited" covers a change of base, which would otherwise keep the verdict against the old one.
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
  # These runs only record results, so that a pull request need not run the base's tests.
  push:
    branches: [main]

permissions:
  actions: read
  contents: read
  pull-requests: read

jobs:
  # Give this job no `if`: GitHub counts a skipped check as passed.
  gov:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Name the repository that you have gov from, and a commit of it.
      - uses: OWNER/gov@COMMIT
        with:
          reuse-base: true

  # GitHub keeps the check from before a review beside the new one, so that one must run again if they differ.
  # This job runs none of the change's code. A fork's token cannot start a run.
  refresh:
    needs: gov
    if: ${{ !cancelled() && github.event_name == 'pull_request_review' && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      COMMIT: ${{ github.event.pull_request.head.sha }}
      RESULT: ${{ needs.gov.result }}
    steps:
      - run: |
          run=$(gh run list --workflow "$GITHUB_WORKFLOW" --event pull_request --commit "$COMMIT" --json databaseId --jq '.[0].databaseId // empty')
          [ -n "$run" ] || exit 0
          until [ "$(gh run view "$run" --json status --jq .status)" = completed ]; do sleep 20; done
          [ "$(gh run view "$run" --json conclusion --jq .conclusion)" = "$RESULT" ] || gh run rerun "$run"
