"""Measurements, each run as `python -m benchmarks.NAME`. The docs give the results."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
