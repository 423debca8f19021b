"""Changes to an input that keep its outer format valid, so that they reach the code behind the format's own checks.

`donors` are the target's seeds. Elements, values, lines and words are taken from them.
"""

import bz2
import codecs
import json
import lzma
import re
import zlib
from contextlib import suppress
from copy import deepcopy
from functools import cache
from io import BytesIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from lxml import etree

from cotext.files.xml import xml_text
from tests.fuzzing.values import ENCODINGS, JSON_VALUES, STRINGS
from tests.terminology.documents.word_files import parts_of

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_LONGEST_RUN = 20_000
_XML_PARSER = etree.XMLParser(strip_cdata=False, resolve_entities=False)
_ZIP_ERRORS = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, OSError, lzma.LZMAError, zlib.error)


def mutated(content, donors, random):
    """Each format is tried in turn. Its function gives None for content in another format."""
    if content and random.random() < 0.04:
        return _bytes(content, random)
    changed = _zip(content, donors, random) or _compressed(content, donors, random)
    if changed:
        return changed
    text, encoding = _decoded(content)
    if random.random() < 0.03:
        return text.encode(random.choice(ENCODINGS), "replace")
    text = mutated_text(text, donors, random)
    return text.encode(encoding, "replace")


def mutated_text(text, donors, random):
    if random.random() < 0.85:
        for mutation in (_xml, _json, _table):
            if changed := mutation(text, donors, random):
                return changed
    if random.random() < 0.3:
        return "".join(_sequence(text.splitlines(keepends=True), _lines(donors), random))
    return _words(text, donors, random)


def zipped(parts):
    """Without the time of day, so that a seed always gives the same input."""
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(ZipInfo(name), part)
    return content.getvalue()


def _decoded(content):
    encoding = "utf-16" if content.startswith(codecs.BOM_UTF16_LE) else "utf-8"
    with suppress(UnicodeError):
        return content.decode(encoding), encoding
    return content.decode("latin-1"), "latin-1"


def _bytes(content, random):
    # A zip file has its directory at the end.
    at = random.choice([random.randrange(len(content)), max(len(content) - random.randint(1, 400), 0)])
    new = random.choice([b"\0", b"\xff", b"\xff\xff\xff\x7f", random.randbytes(1)])
    return content[:at] if random.random() < 0.2 else content[:at] + new + content[at + len(new) :]


def _zip(content, donors, random):
    if not (parts := _parts(content)):
        return None
    [name] = random.choices(list(parts), [len(part) + 1 for part in parts.values()])
    match random.randrange(40):
        case 0:
            del parts[name]
        case 1:
            parts[_words(name, donors, random)[:200] or "a"] = parts[name]
        case 2:
            parts[name] = random.choice(_unpacked(donors))
        case _:
            parts[name] = mutated(parts[name], donors, random)
    with suppress(UnicodeError):
        return zipped(parts)
    return None


def _parts(content):
    with suppress(*_ZIP_ERRORS):
        return parts_of(content)
    return {}


def _compressed(content, donors, random):
    for signature, codec in ((b"BZh", bz2), (b"\xfd7zXZ", lzma)):
        if content.startswith(signature):
            with suppress(OSError, ValueError, lzma.LZMAError):
                return codec.compress(mutated(codec.decompress(content), donors, random))
    return None


def _xml(text, donors, random):
    if (root := _root(text)) is None:
        return None
    elements, others = list(root.iter("{*}*")), _elements(donors) or [root]
    element, other = random.choice(elements), random.choice(others)
    match random.randrange(10):
        case 0 | 1 | 2:
            element = random.choice([each for each in elements if (each.text or "").strip()] or elements)
            setattr(element, random.choice(["text"] * 4 + ["tail"]), xml_text(_value(element.text, donors, random)))
        case 3 | 4:
            _attribute(random.choice([each for each in elements if each.attrib] or elements), others, donors, random)
        case 5:
            element.tag = random.choice([other.tag, etree.QName(element).localname])
        case 6:
            # Mostly where the donor has it.
            places = [each for each in elements if each.tag == getattr(other.getparent(), "tag", None)]
            parent = random.choice(places) if places and random.random() < 0.7 else element
            child = random.choice([deepcopy(other)] * 8 + [etree.Comment("a"), etree.PI("a")])
            parent.insert(random.randint(0, len(parent)), child)
        case _ if element is not root:
            _rearrange(element, other, random.choice(elements), random)
    declaration = re.match(r"<\?xml[^>]*>", text)
    return (declaration[0] if declaration else "") + etree.tostring(root.getroottree(), encoding="unicode")


def _attribute(element, others, donors, random):
    alike = [pair for each in others if each.tag == element.tag for pair in each.items()]
    name, value = random.choice([*element.items(), *alike] or [("id", "1")])
    match random.randrange(4):
        case 0:
            element.attrib.pop(name, None)
        case 1:
            element.set(name, value)
        case _:
            element.set(name, xml_text(_value(value, donors, random)))


def _rearrange(element, other, destination, random):
    parent = element.getparent()
    at = parent.index(element)
    match random.randrange(7):
        case 0:
            parent.remove(element)
        case 1:
            element.clear()
        case 2:
            parent[at : at + 1] = list(element)
        case 3:
            parent[at:at] = [deepcopy(element) for _ in range(_times(len(etree.tostring(element)), random))]
        case 4:
            with suppress(ValueError):  # It may be the destination's ancestor.
                destination.insert(random.randint(0, len(destination)), element)
        case _:
            # In another element, or in its own ancestors once more, as a table stands in a table.
            tags = random.choice([[other], [element], [*element.iterancestors()][: random.randint(1, 6)]])
            for each in tags * random.choice([1] * 9 + [180 // len(tags)]):
                wrapper = parent.makeelement(each.tag, each.attrib)
                parent.replace(element, wrapper)
                wrapper.append(element)
                element = wrapper


def _root(text):
    with suppress(etree.XMLSyntaxError, UnicodeError):
        root = etree.fromstring(text.encode(), _XML_PARSER)
        return None if _XML_PARSER.error_log.filter_from_errors() else root  # A warning may hide an error.
    return None


def _json(text, donors, random):
    if (values := _json_values(text)) is None:
        return None
    holder, key = random.choice(list(_slots(values)))
    value = holder[key]
    match random.randrange(8):
        case 0:
            del holder[key]
        case 1:
            holder[key] = random.choice([[value], {"a": value}, [value] * _times(len(str(value)), random)])
        case 2 if isinstance(holder, dict):
            holder[_value(key, donors, random)] = holder.pop(key)
        case 3 if isinstance(holder, dict):
            holder.update([random.choice(_fields(donors) or [("a", 1)])])
        case 4 | 5 | 6 if isinstance(value, str):
            holder[key] = _value(value, donors, random)
        case _:
            holder[key] = random.choice(JSON_VALUES)
    lines = "\n".join(json.dumps(each, ensure_ascii=random.random() < 0.3) for each in values)
    # Python could not write these two.
    return lines.replace("Infinity", "1e999").replace("NaN", "[" * 3000 + "]" * 3000)


def _json_values(text):
    for lines in ([text], text.splitlines()):
        with suppress(ValueError, RecursionError):
            values = [json.loads(line) for line in lines]
            if values and all(isinstance(value, dict | list) for value in values):
                return values
    return None


def _slots(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def _table(text, donors, random):
    separator, lines = max("\t;,|", key=text.count), text.split("\n")
    if sum(separator in line for line in lines) < 0.7 * (len(lines) - 1) or len(lines) < 3:
        return None
    rows = [line.split(separator) for line in lines]
    row = random.choice([rows[0], *rows])
    column = random.randrange(len(row))
    match random.randrange(10):
        case 0:
            rows = _sequence(rows, rows, random)
        case 1:
            order = _sequence(list(range(len(rows[0]))), [column], random)[:300]
            rows = [[each[at] for at in order if at < len(each)] for each in rows]
        case 2:
            row[:] = _sequence(row, [""], random)
        case 3:
            separator = random.choice("\t;,|")
        case 4 | 5 | 6:
            row[column] = _value(row[column], donors, random)
        case _:
            row[column] = '"{}"'.format(_value(row[column].strip('"'), donors, random).replace('"', '""'))
    return "\n".join(separator.join(each) for each in rows)


def _value(text, donors, random):
    match random.randrange(5):
        case 0:
            return random.choice(STRINGS)
        case 1:
            return random.choice(_values(donors))
        case _:
            return _words(text or "", donors, random)


def _words(text, donors, random):
    others = random.choice([STRINGS, _tokens(donors), _values(donors)])
    return "".join(_sequence(_TOKEN.findall(text), others, random))


def _sequence(items, others, random):
    """Of words, lines, cells or rows."""
    start = random.randint(0, len(items))
    end = start + random.choice([1, 1, 1, 2, 3, 8, len(items)])
    before, part, after, new = items[:start], items[start:end], items[end:], [random.choice(others)]
    match random.randrange(8):
        case 0:
            return before + after
        case 1:
            return random.choice([before + after + part, part + before + after, part])
        case 2:
            run = random.choice([part, new, new + part])
            return before + run * _times(sum(len(str(each)) for each in run), random) + after
        case 3 | 4:
            return before + new + after
        case _:
            return before + new + part + after


def _times(size, random):
    """Now and then a run is long enough to show work that grows faster than its input."""
    return max(2, min(random.choice([2] * 20 + [3, 3, 7, 40, _LONGEST_RUN]), _LONGEST_RUN // (size + 1)))


@cache
def _unpacked(donors):
    return [part for donor in donors for part in _parts(donor).values() or [donor]]


@cache
def _texts(donors):
    return [_decoded(content)[0] for content in _unpacked(donors)]


@cache
def _lines(donors):
    return [line for text in _texts(donors) for line in text.splitlines(keepends=True)]


@cache
def _tokens(donors):
    return sorted({token for text in _texts(donors) for token in _TOKEN.findall(text)})


@cache
def _values(donors):
    return sorted({value for text in _texts(donors) for value in re.split(r'<[^<>]*>|["\t\n;]|,(?! )', text)})


@cache
def _elements(donors):
    return [element for root in map(_root, _texts(donors)) if root is not None for element in root.iter("{*}*")]


@cache
def _fields(donors):
    slots = (slot for text in _texts(donors) for slot in _slots(_json_values(text) or []))
    return [(key, holder[key]) for holder, key in slots if isinstance(holder, dict)]
