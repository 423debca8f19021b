"""Line numbers, as an editor shows them."""

import re
from bisect import bisect_right


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)
