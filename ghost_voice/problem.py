"""The one kind of error that a person is shown."""


class Problem(Exception):
    """Something a person can put right. The message names the cause and the cure."""


class DamagedModel(Problem):
    """One that is ours can be fetched again."""


def cause(error: OSError) -> str:
    """The system's own words for a failure, without its error number."""
    return (error.strerror or str(error)).lower()
