"""Rebuilds every committed weights file: `python -m training CORPUS`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the work is shared among processes
