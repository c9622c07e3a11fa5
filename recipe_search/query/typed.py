"""A query as it was typed, kept track of while it is rewritten, so that every word can be accounted for."""

import re
from collections.abc import Iterable
from typing import Literal

from recipe_search.text.words import fold

Role = Literal["subject", "constraint", "ignored"]
Origins = frozenset[int]
"""Which of the typed words a piece of the rewritten text stands for."""

_WORD = re.compile(
    r"\d+(?:[.,/]\d+)+\w*|\w[\w\u0300-\u036f]*(?:['’]\w+)*|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_PIECE = re.compile(r"\w+(?:'\w+)*|\W")
_QUOTED = re.compile(r'["“”„]([^"“”„]+)["“”]')
_NONE: Origins = frozenset()


class Typed:
    """A word is ignored until a reader gives it another role."""

    def __init__(self, query: str) -> None:
        query = " ".join(query.replace("\n", " ; ").split())
        found = list(_WORD.finditer(query))
        self.words = [word[0] for word in found]
        self.text = ""
        """The query in lower case, as rewritten so far."""
        self._origins: list[Origins] = []
        self._roles: dict[int, Role] = {}
        self.quotations = [
            [place for place, word in enumerate(found) if quote.start() < word.start() < quote.end()]
            for quote in _QUOTED.finditer(query)
        ]
        """The words inside each pair of quotation marks."""
        end = 0
        for place, word in enumerate(found):
            self._append(query[end : word.start()], _NONE)
            self._append(word[0], frozenset({place}))
            end = word.end()
        self._append(query[end:], _NONE)

    def origins(self, start: int, end: int) -> Origins:
        """The typed words behind a stretch of `text`."""
        return _NONE.union(*self._origins[start:end])

    def rewrite(self, pattern: re.Pattern[str], replacement: str) -> None:
        """Substitute in `text`. New words stand for those that they replace."""
        for found in reversed(list(pattern.finditer(self.text))):
            old = {p[0]: self.origins(*p.span()) for p in _PIECE.finditer(self.text, *found.span())}
            new = _PIECE.findall(found.expand(replacement))
            replaced = _NONE.union(*(origins for piece, origins in old.items() if piece not in new))
            self._splice(*found.span(), [(piece, old.get(piece, replaced)) for piece in new])

    def cut(self, start: int, end: int, role: Role = "constraint") -> None:
        """Take a stretch out of `text`, leaving a comma."""
        self.mark(self.origins(start, end), role)
        self._splice(start, end, [(" , ", _NONE)])

    def mark(self, origins: Iterable[int], role: Role) -> None:
        """Give words a role. A word that is part of a constraint stays so."""
        for place in origins if role != "ignored" else ():
            if self._roles.get(place) != "constraint":
                self._roles[place] = role

    def roles(self) -> tuple[tuple[str, Role], ...]:
        """Each typed word with its role."""
        return tuple((word, self._roles.get(place, "ignored")) for place, word in enumerate(self.words))

    def _append(self, text: str, origins: Origins) -> None:
        self._splice(len(self.text), len(self.text), [(fold(text).replace("’", "'"), origins)])

    def _splice(self, start: int, end: int, pieces: list[tuple[str, Origins]]) -> None:
        self.text = self.text[:start] + "".join(piece for piece, _ in pieces) + self.text[end:]
        self._origins[start:end] = [origins for piece, origins in pieces for _ in piece]
