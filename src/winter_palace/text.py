"""Other people's text, made safe to show."""

import re

# Control codes, line separators, the marks that reverse the direction of what follows, and the code points
# that neither UTF-8 nor XML can hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """`text` as one line that can neither steer a terminal nor break an SVG file.

    A control code is spelled out, as in `\\x1b`.
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
