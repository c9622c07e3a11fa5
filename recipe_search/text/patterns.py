"""Long regular expressions that a command may never use, and so should not wait for."""

import re
from typing import Any, cast


def lazily_compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, on first use."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(*self._source), name)
        return value
