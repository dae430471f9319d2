"""The exceptions."""


class Error(Exception):
    """The base of tiecast's exceptions."""


class InputError(Error, ValueError):
    """Input that cannot be used, or a file that cannot be read or written."""


class MissingFileError(FileNotFoundError, InputError):
    """A file to read that is not there."""


class UsageError(Error, ValueError):
    """A wrong call: an unknown method, a value out of range, keywords that exclude each other."""


class FitError(Error, RuntimeError):
    """A model that could not be fitted."""
