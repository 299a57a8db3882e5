name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      UV_TORCH_BACKEND: cpu # or Linux fetches gigabytes for a GPU
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # scripts/test installs Linux's packages itself, and fetches WordNet where there is none.
      - if: runner.os == 'macOS'
        run: brew install sox
      - if: runner.os == 'Windows'
        run: choco install sox.portable --no-progress
      - run: python scripts/test
