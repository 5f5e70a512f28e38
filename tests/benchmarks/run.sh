#!/usr/bin/env bash
# Times every feature through the command line and the window, at the usual size and at ten times that.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

./run --version >&2
./run exec ninja -C build -j "$(nproc)" commands_benchmark window_benchmark >&2
build/bin/commands_benchmark
QT_QPA_PLATFORM=offscreen build/bin/window_benchmark
