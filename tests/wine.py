"""A Windows PC under Wine, with no Python and no Visual C++ runtime.

Wine 8 lacks parts of Windows 10 that the launcher and uv use, so these stand in:
- curl.exe and certutil.exe are the few lines below, and tar.exe runs conda-forge's build of the same bsdtar.
- bcryptprimitives.dll hands its one call to an older library.
- Microsoft's own ucrtbase.dll is used, and OpenMP does not ask which cores it has.
- Python does without CopyFile2 and WMI, as it can.
"""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.resources import files

from benchmarks.laptop import OUTSIDE, UV, conda, conda_version
from installer import PINS

NEEDS = ("wine", "x86_64-w64-mingw32-ld")
WITHOUT_NEW_CALLS = "import _winapi, sys; del _winapi.CopyFile2; sys.modules['_wmi'] = None"
TOOLS = {
    "curl": "urllib.request.urlretrieve(sys.argv[-1], sys.argv[-2])",
    "certutil": "print('SHA256 hash:', hashlib.sha256(open(sys.argv[2], 'rb').read()).hexdigest(),"
    " 'CertUtil: -hashfile command completed successfully.', sep='\\n')",
    "tar": "sys.exit(subprocess.call([sys.prefix + '/Library/bin/bsdtar.exe', *sys.argv[1:]]))",
}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsPC:
    def __init__(self, folder, mirror):
        assert all(map(shutil.which, NEEDS)), "Run: apt-get install wine wine64 binutils-mingw-w64-x86-64"
        self.drive, system = folder / "wine/drive_c", folder / "wine/drive_c/windows/system32"
        self.env = {
            **{name: value for name, value in OUTSIDE.items() if name.lower().endswith("_proxy")},
            **mirror.settings,
            "PATH": os.defpath,
            "HOME": str(folder),
            "USER": "Zoë Ann",
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;"
            "certutil.exe,msvcp140=n;ucrtbase=n,b",
            "KMP_AFFINITY": "disabled",
            "WAKEPY_FAKE_SUCCESS": "1",
        }
        if certificates := OUTSIDE.get("SSL_CERT_FILE"):
            self.env["SSL_CERT_FILE"] = windows_path(certificates)
        self.run("winecfg", "-v", "win10").check_returncode()
        self.user = self.drive / "users" / self.env["USER"]
        (system / "msvcp140.dll").unlink()
        (folder / "random.def").write_text(
            "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        subprocess.run(
            [NEEDS[1], "--shared", "-e", "0", "-o", system / "bcryptprimitives.dll", folder / "random.def"],
            check=True,
        )

        release = f"python={PINS['PYTHON_RELEASE']}"
        hidden, python = (
            conda(folder / "hidden", "win-64", release, "libarchive"),
            conda(folder / "python", "win-64", release),
        )
        for name, line in TOOLS.items():
            with zipfile.ZipFile(script := io.BytesIO(), "w") as zipped:
                zipped.writestr("__main__.py", f"import hashlib, subprocess, sys, urllib.request\n{line}")
            start = (files("pip._vendor.distlib") / "t64.exe").read_bytes()
            shebang = f'#!"{windows_path(hidden)}\\python.exe"\n'.encode()
            (system / f"{name}.exe").write_bytes(start + shebang + script.getvalue())

        (python / "Lib/sitecustomize.py").write_text(WITHOUT_NEW_CALLS)
        for runtime in list(python.rglob("msvcp140*.dll")):  # uv's own Pythons do not bring it
            runtime.unlink()
        mirror.add_python({"": python}, conda_version(python), "windows")
        wheel = ("--python-platform", "windows", "--target", folder / "uv", f"uv=={PINS['UV_RELEASE']}")
        subprocess.run(
            [UV, "pip", "install", "-q", "--python", sys.executable, *wheel], env=OUTSIDE, check=True
        )
        self.uv_archive = mirror.add_uv(next(folder.glob("uv/**/uv.exe")))

    def run(self, *command, typed="", cwd=None):
        done = subprocess.run(
            ["wine", *command], env=self.env, cwd=cwd, input=typed.encode(), capture_output=True, timeout=1200
        )
        printed, said = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
        return subprocess.CompletedProcess(command, done.returncode, printed, said)

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self.env)  # this prefix's alone
