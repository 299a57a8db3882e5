"""An offline, hands-free referee for the spoken word game Ghost.

The public Python names are `__version__` and `ghost_voice.cli.main`. Everything else may change.
"""

import os
import site
import sys

__version__ = "0.2.0"

if sys.platform == "win32":
    # msvc-runtime puts the Visual C++ runtime here, where Windows would not look for it.
    for _folder in (sys.prefix, site.getuserbase()):
        if os.access(f"{_folder}/msvcp140.dll", os.F_OK):
            os.add_dll_directory(_folder)
