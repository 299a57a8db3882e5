import sys

from ghost_voice.cli import main

sys.exit(main())
