"""Compare the output that a page shows with what its example prints."""

import json
import re
from decimal import Decimal

OMITTED = "…"
# A share of the scale. Models are quantized where they are installed, so int8 scores differ a little between CPUs.
DRIFT = Decimal("0.01")

_TOKEN = re.compile(r"-?\d+(?:\.\d+)?(?!\w)|\w+")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def shows(block, output):
    """Whether `output` has all that the page shows in `block`."""
    if block.language == "json":
        real, _ = json.JSONDecoder(parse_float=Decimal).raw_decode(output.lstrip())
        return _matches(real, json.loads(block.code, parse_float=Decimal), block.scale)
    return _has_text(output, block.code, block.scale)


def _has_text(output, shown, scale):
    """Each stretch between line ends and omissions must be there unbroken, so a number is compared with its own."""
    real, position = _TOKEN.findall(output), 0
    for stretch in re.split(f"[\n{OMITTED}]", shown):
        wanted = _TOKEN.findall(stretch)
        for start in range(position, len(real) - len(wanted) + 1):
            if all(_is_same_token(real[start + offset], token, scale) for offset, token in enumerate(wanted)):
                position = start + len(wanted)
                break
        else:
            return False
    return True


def _is_same_token(real, shown, scale):
    if "." in shown and _NUMBER.fullmatch(real):
        return _is_close(Decimal(real), Decimal(shown), scale)
    return real == shown


def _matches(real, shown, scale):
    match shown:
        case dict():
            return isinstance(real, dict) and all(k in real and _matches(real[k], shown[k], scale) for k in shown)
        case list() if isinstance(real, list):
            items = real[: len(shown)] if shown[-1:] == [OMITTED] else real
            return len(items) == len(shown) and all(_matches(*pair, scale) for pair in zip(items, shown, strict=True))
        case Decimal():
            return type(real) in (int, Decimal) and _is_close(real, shown, scale)
    return shown == OMITTED or (type(real) is type(shown) and real == shown)


def _is_close(real, shown, scale):
    drift = DRIFT * scale
    rounding = Decimal("0.5").scaleb(shown.as_tuple().exponent)
    # Without the cap, a page could hide a wrong score by showing one digit of it.
    return abs(real - shown) <= drift + min(rounding, drift)
