"""LibreOffice without a window, accepting and rejecting tracked changes as a user does from its menu."""

import shutil
import subprocess
from xml.sax.saxutils import escape

from lxml import etree

SOFFICE = shutil.which("soffice")
ACCEPT, REJECT = ".uno:AcceptAllTrackedChanges", ".uno:RejectAllTrackedChanges"

_FILTERS = {".docx": "MS Word 2007 XML", ".fodt": "OpenDocument Text Flat XML", ".pdf": "writer_pdf_Export"}
# Without a handler, an error would wait for a click.
_MACRO = """
Sub Convert(source, command, target, filter)
    Dim options(0) As New com.sun.star.beans.PropertyValue
    On Error GoTo Failed
    document = StarDesktop.loadComponentFromURL(source, "_blank", 0, Array())
    dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
    If command <> "" Then dispatcher.executeDispatch(document.CurrentController.Frame, command, "", 0, Array())
    options(0).Name = "FilterName"
    options(0).Value = filter
    document.storeToURL(target, options())
    document.close(True)
Failed:
End Sub
Sub Main
    {calls}
    StarDesktop.terminate()
End Sub
"""
_LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"'
_PROFILE = {
    # A profile that is not set up yet would get the default macros in place of these.
    "registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value></prop>'
    "</item></oor:items>",
    "basic/script.xlc": f'<library:libraries {_LIBRARY}><library:library library:name="Standard" library:link="false"/>'
    "</library:libraries>",
    "basic/Standard/script.xlb": f'<library:library {_LIBRARY} library:name="Standard">'
    '<library:element library:name="Jobs"/></library:library>',
}
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def convert(jobs, profile):
    """In one start, open each job's file, give its command, and save it in the format of the target's suffix."""
    calls = "\n".join(
        f'Convert("{source.as_uri()}", "{command}", "{target.as_uri()}", "{_FILTERS[target.suffix]}")'
        for source, command, target in jobs
    )
    module = (
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Jobs" '
        f'script:language="StarBasic">{escape(_MACRO.format(calls=calls))}</script:module>'
    )
    for name, content in (_PROFILE | {"basic/Standard/Jobs.xba": module}).items():
        (path := profile / "user" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    options = ["--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}"]
    subprocess.run([SOFFICE, *options, "macro:///Standard.Jobs.Main"], check=True, timeout=300, capture_output=True)


def formatted_text(path):
    """Each character of a flat OpenDocument file but for comments, with the elements and styles that it is in."""
    root = etree.parse(path).getroot()
    etree.strip_elements(root, "{*}annotation", "{*}annotation-end", "{*}soft-page-break", with_tail=False)
    styles = {
        _attributes(style)["name"]: (
            _attributes(style).get("parent-style-name"),
            [*filter(None, map(_attributes, style))],
        )
        for style in root.iterfind("{*}automatic-styles/{*}style")
    }

    def characters(element, around):
        name, attributes = etree.QName(element).localname, _attributes(element)
        style = styles.get(attributes.get("style-name"), attributes.get("style-name"))
        around = around if name == "span" and style == (None, []) else [*around, (name, style, attributes.get("href"))]
        if name == "s":
            yield from [(" ", around[:-1])] * int(attributes.get("c", 1))
            return
        if name != "span":
            yield f"<{name}>", around
        is_inline = (element.tag.startswith(_TEXT) and name in ("p", "h", "span", "a")) or not len(element)
        yield from ((each, around) for each in (element.text or "") * is_inline)
        for child in element:
            yield from characters(child, around)
            yield from ((each, around) for each in (child.tail or "") * is_inline)

    return [each for part in ("{*}master-styles", "{*}body") for each in characters(root.find(part), [])]


def _attributes(element):
    """Without the ids of editing sessions."""
    return {etree.QName(key).localname: value for key, value in element.items() if not key.endswith("rsid")}
