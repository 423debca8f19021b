"""Values that parsers tend to get wrong."""

_SPACES = ["", " ", "  ", "\t", "\n", "\n\n", "\r", "\r\n", "\v", "\f", "\x1c", "\x85", "\xa0", "\u2028", "\u3000"]
_INVISIBLE = [*"\0\x01\x1a\x1b\x7f\xad\u200b\u200d\u202e\ufeff\ufffc\ufffe\uffff\u0301", "\ud800"]
# Another case or normal form changes the length of these, or makes them ASCII.
_LETTERS = [*"İıßẞſﬁǅŉÅKΣªﷺ¨…", "a\u0308", "😀", "𝐀", "中", "。", "א"]
# `isdigit`, `\d` and `int` each take other characters.
_NUMBERS = ["0", "00", "-1", "1", "1.5", "1,5", "1.000", "1/0", "1e999", "nan", "inf", *"²½①٣３Ⅳ", "9" * 20, "9" * 4400]
_NUMBERS += ["255", "65536", "2147483648", "XFD1048576", "A1:XFD1048576"]
_MARKS = [*"\"'`\\|;,:./-–*_~#=+@?!&%<>()[]{}„“«»§", '""', "...", " (", " - ", " / ", "-,", "```", "---", "-->", "]]>"]
_MARKUP = [
    "<b>",
    "</b>",
    "<br/>",
    "<!--",
    "<![CDATA[",
    "&amp;",
    "&#0;",
    "&#xD800;",
    "&#x110000;",
    "&a;",
    "{1}",
    "{0!r}",
]
_MARKUP += ["%00", "%ff", "%ED%A0%80", "\\ud800", "\\u0000", "_x0000_", "_xD800_", "../", "sep=;\n", "sep= \n"]
_NAMES = ["de", "it", "DE", "de-IT", "de-AT", "und", "x-a", "i-klingon", "en-a-b", "zh-cmn-Hans", "true", "null"]
_NAMES += ["utf-16", "utf-7", "hex", "idna", "shift_jis", "a" * 101, "Wort " * 120]

STRINGS = _SPACES + _INVISIBLE + _LETTERS + _NUMBERS + _MARKS + _MARKUP + _NAMES
JSON_VALUES = [None, True, 0, -1, 1, 2, 0.5, 1e308, 2**31, 2**63, 10**400, float("inf"), float("nan")]
JSON_VALUES += ["", " ", [], {}, [[]], [None], [{}], [""], {"": ""}, [0] * 60]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850", "gb18030"]
