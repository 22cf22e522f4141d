#!/bin/sh
# Starts sns-combat by a double click. The first start fetches what it needs into this copy's folder.
cd "$(dirname "$0")/../.." || exit 1
PATH="$PWD/.uv/bin:$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"

has_python() {
  # Without Apple's developer tools, macOS's own python3 only offers to install them.
  if [ "$(uname)" = Darwin ] && [ "$(command -v python3)" = /usr/bin/python3 ]; then
    xcode-select -p >/dev/null 2>&1 || return 1
  fi
  command -v python3 >/dev/null
}

if ! command -v uv >/dev/null; then
  echo "The first start needs the internet, and takes a few minutes."
  echo "Der erste Start braucht Internet und dauert ein paar Minuten."
  # uv in turn fetches a Python, if there is none that is new enough.
  { has_python && python3 -m venv .uv && .uv/bin/pip install --quiet uv; } ||
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.uv/bin" sh
fi

uv run --no-dev sns serve "$@" && exit
echo "sns-combat has stopped, for the reason above. Press Enter to close this window."
echo "sns-combat wurde beendet, der Grund steht oben. Enter schließt dieses Fenster."
read -r _
exit 1
