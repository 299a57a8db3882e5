"""The entries in each system's menu, and the `ghost-voice` command."""

import contextlib
import os
import plistlib
import re
import shlex
import shutil
import struct
import sys
from pathlib import Path

from installer import HERE
from installer.app import App, Release

NAME = "Ghost Voice"
ENTRIES = {NAME: "", f"{NAME} Doctor": "doctor", f"Uninstall {NAME}": "uninstall"}  # with their arguments
_ICON = HERE / "icon.png"  # 256 pixels square


def add(app: App, release: Release, system: str = sys.platform) -> None:
    if system == "win32":
        # Relative, as a batch file cannot spell every user's name.
        launcher = (release.source / "Play on Windows.cmd").relative_to(app.folder)
        app.command.write_text(f'@"%~dp0{launcher}" %*\n', "ascii")
        _add_on_windows(app)
        return
    _script(app.command, f'exec /bin/sh {shlex.quote(str(release.source / "installer/start.sh"))} "$@"')
    (_add_on_mac if system == "darwin" else _add_on_linux)(app)
    with contextlib.suppress(OSError):  # the name may be taken, as by a copy that pip installed
        _on_the_path(system).parent.mkdir(parents=True, exist_ok=True)
        _on_the_path(system).symlink_to(app.command)


def remove(app: App, system: str = sys.platform) -> None:
    if _menu(app, system).is_dir():
        shutil.rmtree(_menu(app, system))
    _menu(app, system).unlink(missing_ok=True)
    command = _on_the_path(system)
    if system == "win32" or command.resolve() == app.command.resolve():
        command.unlink(missing_ok=True)


def _menu(app: App, system: str) -> Path:
    if system == "win32":
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", NAME)
    if system == "darwin":
        return Path.home() / "Applications" / NAME
    return app.folder.parent / "applications/ghost-voice.desktop"


def _on_the_path(system: str) -> Path:
    if system == "win32":
        return Path(os.environ["LOCALAPPDATA"], "Microsoft/WindowsApps/ghost-voice.cmd")
    return Path.home() / ".local/bin/ghost-voice"


def _add_on_linux(app: App) -> None:
    def text(value: object) -> str:
        return str(value).replace("\\", "\\\\").replace("\n", "\\n")

    # The command is an argument, as desktops look for the program before they undo its escapes.
    command = "/bin/sh " + text('"' + re.sub(r'["`$\\]', r"\\\g<0>", str(app.command)) + '"').replace(
        "%", "%%"
    )
    actions = {argument: name for name, argument in ENTRIES.items() if argument}
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        f"Name={NAME}",
        "Comment=A referee for the spoken word game Ghost",
        f"Exec={command}",
        f"Icon={text(shutil.copyfile(_ICON, app.folder / 'icon.png'))}",
        "Terminal=true",
        "Categories=Game;",
        f"Actions={';'.join(actions)};",
    ]
    for argument, name in actions.items():
        lines += ["", f"[Desktop Action {argument}]", f"Name={name}", f"Exec={command} {argument}"]
    _write(_menu(app, "linux"), os.fsencode("\n".join(lines) + "\n"))


def _add_on_mac(app: App) -> None:
    """Each opens Terminal, which is the program that macOS lets ask for the microphone."""
    png = _ICON.read_bytes()
    for name, argument in ENTRIES.items():
        contents = _menu(app, "darwin") / f"{name}.app/Contents"
        facts = {
            "CFBundleName": name,
            "CFBundleIdentifier": f"local.ghost-voice.{argument or 'play'}",
            "CFBundlePackageType": "APPL",
            "CFBundleExecutable": "start",
            "CFBundleIconFile": "icon.icns",
            "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script is thought to need Rosetta
        }
        _write(contents / "Info.plist", plistlib.dumps(facts))
        header = struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8)
        _write(contents / "Resources/icon.icns", header + png)
        _script(contents / f"Resources/{name}.command", f"exec {shlex.quote(str(app.command))} {argument}")
        _script(
            contents / "MacOS/start", f'exec open -a Terminal "$(dirname "$0")/../Resources/{name}.command"'
        )


def _add_on_windows(app: App) -> None:
    import pythoncom
    from win32com.shell import shell

    png, icon = _ICON.read_bytes(), app.folder / "icon.ico"
    _write(icon, struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22) + png)
    _menu(app, "win32").mkdir(parents=True, exist_ok=True)
    for name, argument in ENTRIES.items():
        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        link.SetPath(str(app.command))
        link.SetArguments(argument)
        link.SetWorkingDirectory(str(Path.home()))
        link.SetIconLocation(str(icon), 0)
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(_menu(app, "win32") / f"{name}.lnk"), 0)
    with contextlib.suppress(OSError):  # that folder is on every user's path, if it exists
        _on_the_path("win32").write_text(
            f'@"%LOCALAPPDATA%\\{app.folder.name}\\{app.command.name}" %*\n', "ascii"
        )


def _script(path: Path, line: str) -> None:
    _write(path, os.fsencode(f"#!/bin/sh\n{line}\n"))
    path.chmod(0o755)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
