"""The one kind of error that a person is shown."""

import errno
import sys

_FULL = (errno.ENOSPC, errno.EDQUOT)
_FORBIDDEN = (errno.EACCES, errno.EPERM, errno.EROFS)


class Problem(Exception):
    """Something a person can put right. The message names the cause and the cure."""


class DamagedModel(Problem):
    """One that is ours can be fetched again."""


def cause(error: OSError) -> str:
    """The system's own words for a failure, without its error number."""
    return (error.strerror or str(error)).lower()


def disk_is_full(error: OSError) -> bool:
    return error.errno in _FULL


def cure_for_writing(error: OSError) -> str:
    if disk_is_full(error):
        return "Free some space, or set GHOST_VOICE_HOME to a folder on another disk."
    if error.errno in _FORBIDDEN:
        return "Check its permissions, or set GHOST_VOICE_HOME to a folder that you can write."
    return "Try again, or set GHOST_VOICE_HOME to another folder."


def would_not_load(what: str, why: BaseException | str) -> Problem:
    """For a library's failure, in the library's own words."""
    if isinstance(why, MemoryError) or "bad_alloc" in str(why):
        return Problem(f"{what} would not load: there is too little memory. Close some other programs.")
    said = " ".join(str(why).split()).rstrip(".") or type(why).__name__
    cure = "Install Ghost Voice again."
    if "libatomic" in said:
        cure = "On Debian or Ubuntu: sudo apt install libatomic1"
    elif sys.platform == "win32" and "dll" in said.lower():
        cure = "Install Microsoft's latest Visual C++ Redistributable (x64)."
    return Problem(f"{what} would not load: {said}. {cure}")
