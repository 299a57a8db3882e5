#!/bin/sh
# The Mac's and Linux's launcher, as far as having a Python. "Play on Windows.cmd" takes the same steps.
installer=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
# shellcheck source=installer/pins.txt
. "$installer/pins.txt"
system=$(uname -s)
if [ "$system" = Darwin ]; then
    app="$HOME/Library/Application Support/ghost-voice-app"
else
    app="${XDG_DATA_HOME:-$HOME/.local/share}/ghost-voice-app"
fi
python="$app/base/bin/python"
unset PYTHONHOME PYTHONPATH VIRTUAL_ENV

leave() { # the window may close when this ends
    if [ -t 0 ] && [ -t 2 ]; then
        printf '\nPress Enter to close. ' >&2
        read -r _
    fi
    exit "$1"
}

fail() {
    printf '\n\n' >&2
    printf '%s\n' "$@" >&2
    leave 1
}

fail_with_log() {
    fail "$1" "$(tail -n 4 "$app/setup.log")" "Check the connection, and that the disk has room. Then open this again."
}

show() { # as installer/progress.py draws it
    bar=$(printf "%$((30 * $1 / TOTAL_MB))s" '' | tr ' ' '#')
    printf '\r[%-30s] %3d%%  %-32s' "$bar" $((100 * $1 / TOTAL_MB)) "$2" >&2
}

run_installer() {
    "$python" -I -B "$installer" "$app" "$@"
}

has_python() {
    "$python" -I -c '' 2>/dev/null
}

choose_build() {
    case "$system $(uname -m)" in
    "Darwin arm64") build=aarch64-apple-darwin ;;
    "Darwin x86_64") build=x86_64-apple-darwin ;;
    "Linux x86_64") build=x86_64-unknown-linux-gnu ;;
    "Linux aarch64") build=aarch64-unknown-linux-gnu ;;
    *) fail "Ghost Voice's libraries are not built for this computer ($(uname -sm))." "It needs a 64-bit Intel, AMD or ARM processor." ;;
    esac
    if [ "$system" = Darwin ]; then
        case $(sw_vers -productVersion) in
        10.*) fail "Ghost Voice needs macOS 11 or later. Update macOS, then open this again." ;;
        esac
    elif ! getconf GNU_LIBC_VERSION >/dev/null 2>&1; then
        fail "Ghost Voice's libraries need a Linux with glibc, such as Ubuntu, Debian or Fedora."
    fi
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --silent --show-error --location --retry 2 --connect-timeout 15 --speed-time 30 --output "$2" "$1"
    else
        wget --no-verbose --tries 3 --timeout 15 --output-document "$2" "$1"
    fi 2>"$app/setup.log"
}

fetch_uv() {
    command -v curl >/dev/null || command -v wget >/dev/null ||
        fail "Neither curl nor wget is installed. Install one, then open this again."
    from=${GHOST_VOICE_MIRROR:-$UV_RELEASES/$UV_RELEASE}
    archive="${from%/}/uv-$build.tar.gz" scratch="$app/fetching-$$"
    mkdir -p "$scratch"
    trap 'rm -rf "$scratch"' EXIT
    { download "$archive.sha256" "$scratch/sum" && download "$archive" "$scratch/uv.tar.gz"; } ||
        fail_with_log "Could not download uv, which installs the rest, from $from."
    read -r published _ <"$scratch/sum"
    found=$({ sha256sum || shasum -a 256; } <"$scratch/uv.tar.gz" 2>/dev/null)
    [ -n "$found" ] && [ "${found%% *}" = "$published" ] ||
        fail "The download of uv does not match its published checksum, so it was not used." "Open this again, on another network if you can."
    { tar -xzf "$scratch/uv.tar.gz" -C "$scratch" && mv -f "$scratch/uv-$build/uv" "$uv"; } 2>"$app/setup.log" ||
        fail_with_log "Could not unpack uv."
    rm -rf "$scratch"
}

set_up() (
    choose_build
    mkdir -p "$app" || fail "Cannot make the folder $app. Check its permissions, and that the disk has room."
    if [ -f "$app/installed.json" ]; then
        echo "Updating Ghost Voice. Your saved games are kept. This downloads at most $TOTAL_MB MB, and usually little." >&2
    else
        echo "Setting up Ghost Voice. This downloads at most $TOTAL_MB MB, once." >&2
    fi
    export UV_PYTHON_INSTALL_DIR="$app/python" UV_CACHE_DIR="${UV_CACHE_DIR:-$app/cache}"
    export UV_PYTHON_PREFERENCE=only-managed UV_PYTHON_DOWNLOADS=automatic UV_SYSTEM_CERTS=1
    if [ "$system" = Darwin ]; then
        # uv calls this for a change that we do not need, and Apple's would offer to install Xcode's tools.
        mkdir -p "$app/bin" && ln -sf /usr/bin/true "$app/bin/install_name_tool"
        PATH="$app/bin:$PATH"
    fi

    uv=$(command -v uv)
    if ! "$uv" venv --clear --help >/dev/null 2>&1; then # there is none, or it is too old
        uv="$app/uv-$UV_RELEASE"
        show 0 "Fetching the installer"
        [ -x "$uv" ] || fetch_uv
    fi
    if ! has_python; then
        show "$UV_MB" "Fetching Python"
        "$uv" --directory "$app" venv --clear --no-project --python "$PYTHON_RELEASE" base >"$app/setup.log" 2>&1 ||
            fail_with_log "Could not fetch Python."
    fi
    run_installer install "$uv" || leave 1
)

if [ "$*" = uninstall ]; then
    if has_python; then
        run_installer uninstall || leave 1
    fi
    rm -rf "$app" || fail "Could not remove all of $app. Delete that folder yourself."
    echo "Ghost Voice is removed." >&2
    leave 0
fi

run_installer ready 2>/dev/null || set_up || exit
if [ ! -t 0 ]; then # there is no window to hold, and a signal should reach the game itself
    exec "$python" -I -B "$installer" "$app" start "$@"
fi
trap : INT # Ctrl-C is the game's to handle
run_installer start "$@"
status=$?
if [ "$1" = doctor ] || { [ $status != 0 ] && [ $status != 130 ]; }; then
    leave $status
fi
exit $status
