"""The requests of LanguageTool's clients, as their source code builds them.

Each function takes the URL and the API key of the client's settings, and gives its request for a text.
"""

import json
from urllib.parse import quote, urlencode

from httpx import Request

FORM = {"content-type": "application/x-www-form-urlencoded"}
JAVA = {"user-agent": "OmegaT-6.0.0", "accept": "text/html, image/gif, image/jpeg, */*; q=0.2"} | FORM
ELECTRON = {"user-agent": "Mozilla/5.0 obsidian/1.6.7", "accept": "application/json"} | FORM


def post(url, fields, headers):
    return Request("POST", url, content=urlencode(fields), headers=headers)


def account(key):
    return {"username": "anna", "apiKey": key} if key else {}


def annotated(text):
    return json.dumps({"annotation": [{"text": text, "offset": {"start": 0, "end": len(text)}}]})


def libreoffice(url, key, text, escape=quote):
    body = f"text={escape(text)}&language=de-DE" + (f"&username=anna&apiKey={key}" if key else "")
    return Request("POST", f"{url}/check", content=body, headers={"accept": "*/*"} | FORM)


def libreoffice_7_4(url, key, text):
    return libreoffice(url, key, text, escape=str)


def omegat(url, key, text, source=None, languages=("it", "de-IT")):
    bitext = {"srctext": source, "motherTongue": languages[0]} if source else {}
    rules = {"disabledCategories": "TYPOS", "disabledRules": "SAME_TRANSLATION,TRANSLATION_LENGTH", "enabledRules": ""}
    return post(url, {"text": text, "language": languages[1]} | bitext | rules, JAVA)


def omegat_probe(url):
    return post(url, {"text": "Test", "language": "en-US", "disabledCategories": "FOO"}, JAVA)


def omegat_languages(url):
    return Request("GET", url.replace("/v2/check", "/v2/languages"), headers=JAVA)


def texstudio(url, key, text):
    url = url if url.endswith("/v2/check") else f"{url.removesuffix('/')}/v2/check"
    headers = {"content-type": "text/json", "accept-language": "en,*", "user-agent": "Mozilla/5.0"}
    return Request("POST", url, content=f"language=de-DE&text={quote(text, safe='')}\n", headers=headers)


def ltex(url, key, text):
    """Its language is English until the user changes it. Java's client offers HTTP/2."""
    upgrade = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": "AAEAAEAAAAIAAAAB"}
    fields = {"data": annotated(text)} | ({"apiKey": key} if key else {}) | {"language": "en-US"}
    return post(f"{url}/v2/check", fields, upgrade | {"user-agent": "Java-http-client/21"} | FORM)


def vscode_linter(url, key, text):
    headers = {"content-type": "application/x-www-form-urlencoded;charset=UTF-8", "user-agent": "node-fetch"}
    return post(f"{url}/v2/check", {"language": "auto"} | account(key) | {"data": annotated(text)}, headers)


def obsidian(url, key, text, headers=ELECTRON):
    fields = {"data": annotated(text), "language": "auto", "enabledOnly": "false", "level": "default"}
    return post(f"{url}/v2/check", fields | {"preferredVariants": "en-US,de-DE"} | account(key), headers)


def obsidian_integration(url, key, text):
    return obsidian(url, key, text, ELECTRON | {"origin": "app://obsidian.md"})


def browser_add_on(url, key, text):
    fields = {
        "data": json.dumps({"text": text, "metaData": {"EmailToAddress": None}}),
        "textSessionId": "1:2",
        "enableHiddenRules": "true",
        "language": "auto",
        "preferredLanguages": "de,it",
        "disabledRules": "WHITESPACE_RULE",
        "useragent": "webextension-firefox-ng",
        "mode": "allButTextLevelOnly",
    }
    headers = FORM | {"origin": "moz-extension://8c1f", "user-agent": "Mozilla/5.0"}
    return post(f"{url}/check?instanceId=1%3A2&c=1&v=2.0", fields, headers)


CLIENTS = [
    ("LibreOffice", libreoffice),
    ("LibreOffice", libreoffice_7_4),
    ("OmegaT", omegat),
    ("TeXstudio", texstudio),
    ("LTeX+", ltex),
    ("VS Code's LanguageTool Linter", vscode_linter),
    ("Obsidian's LanguageTool", obsidian),
    ("Obsidian's LanguageTool Integration", obsidian_integration),
    ("LanguageTool's browser add-on", browser_add_on),
]
"""With their names in the manual."""
