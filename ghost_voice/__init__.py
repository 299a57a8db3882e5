"""An offline, hands-free referee for the spoken word game Ghost.

The public Python names are `__version__` and `ghost_voice.cli.main`. Everything else may change.
"""

__version__ = "0.2.0"
