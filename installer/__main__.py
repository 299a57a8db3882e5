"""The launchers run this folder, with the app's folder and one of the steps in `steps.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Last on the path, so that `ghost_voice` is the installed one and not the source beside us.
    sys.path.append(str(Path(sys.path.pop(0)).resolve().parent))
    from installer.steps import main

    sys.exit(main(*sys.argv[1:]))
