# Installs Cubby on real Windows, and runs its self-test with Chrome and with Edge. This workflow has never run.
name: Windows
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: scripts/release.sh dist amd64
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*.exe
          if-no-files-found: error

  selftest:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        browser: [chrome, edge]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      # Start-Process -Wait would also wait for the Cubby that the installer starts.
      - name: Install
        run: |
          $installer = Start-Process (Get-Item *.exe).FullName /S -PassThru
          $installer.WaitForExit()
          exit $installer.ExitCode
      - name: Self-test
        run: |
          & "$env:LOCALAPPDATA\Programs\Cubby\cubby.com" selftest --browser ${{ matrix.browser }}
