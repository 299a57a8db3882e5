#!/bin/sh
# Sets Ghost Voice up if need be, and plays. Any arguments go to ghost-voice; "uninstall" removes it.
start="$(dirname "$0")/installer/start.sh"
if [ ! -f "$start" ]; then
    echo "Unzip the whole download first, then open this file from the new folder." >&2
    exit 1
fi

# Some file managers run a script with no window.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        # shellcheck disable=SC2086 # a command and its flag
        command -v "${terminal% *}" >/dev/null && exec $terminal /bin/sh "$start"
    done
fi
exec /bin/sh "$start" "$@"
