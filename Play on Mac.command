#!/bin/sh
# Sets Ghost Voice up if need be, and plays. Any arguments go to ghost-voice; "uninstall" removes it.
exec /bin/sh "$(dirname "$0")/installer/start.sh" "$@"
