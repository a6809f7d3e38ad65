name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

env:
  DO_NOT_TRACK: "1"
  TURBO_TELEMETRY_DISABLED: "1"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      # npm and JSR take this workflow's identity in place of a token, once it is registered as their publisher.
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          # Changesets does not start on Node 20.
          node-version: 24
      - run: pnpm install --frozen-lockfile
      # Opens a pull request that raises the versions while there are changesets, and publishes once it is merged.
      - id: changesets
        uses: changesets/action@v1
        with:
          version: pnpm version-packages
          publish: pnpm release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      # `deno publish` passes over a version that JSR already has.
      - if: steps.changesets.outputs.hasChangesets == 'false'
        uses: denoland/setup-deno@v2
      - if: steps.changesets.outputs.hasChangesets == 'false'
        run: deno publish
        working-directory: packages/jsr
