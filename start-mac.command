#!/bin/sh
# Double-click this on a Mac to start cardlab. The first time, it sets cardlab up.

stop() {
    printf '%s\n' "" "$@" "" "Press Return to finish."
    read -r _
    exit 1
}

start="$(dirname "$0")/scripts/start.py"
[ -f "$start" ] || stop "Keep this file in cardlab's folder, and open it there."

for name in python3 /Library/Frameworks/Python.framework/Versions/Current/bin/python3 \
    /opt/homebrew/bin/python3 /usr/local/bin/python3; do
    python=$(command -v "$name") || continue
    # Apple's own is too old, or only offers to install the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" "$start" "$@" || stop "cardlab has stopped. The reason is above."
        exit
    fi
done
stop "cardlab needs Python 3.11 or newer, and this Mac has none, or an older one." \
    "Install it from https://www.python.org/downloads/ and then open this file again."
