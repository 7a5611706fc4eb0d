name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  everything:
    name: Everything, on Debian
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The tests make sandboxes, which needs namespaces and Landlock. Without an init, ended programs would stay on as zombies.
    container:
      image: node:20-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  systems:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    # These runners lack some of the tools, such as bubblewrap. With CI set, a test that needs one fails.
    env:
      CI: ""
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: npm ci --ignore-scripts
      - run: npm run build
      - run: node dist/gridgrade.js doctor
      - name: The example classes get their labelled scores
        run: npx vitest run test/journeys/example-classes.test.ts --testTimeout 900000
      - if: ${{ !cancelled() }}
        run: npm test
