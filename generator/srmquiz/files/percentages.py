"""Which cells of a workbook are shown as percentages. It stores a typed -10% as -0.1."""

import io
import re
import zipfile
from xml.etree import ElementTree

_BUILT_IN = {"9", "10"}
_SHOWN_AS_IT_IS = re.compile(r'"[^"]*"|\\.')


def percentage_cells(data: bytes) -> dict[str, set[str]]:
    """Such as "E2", by the name of the sheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:

        def elements(member: str, path: str) -> list[ElementTree.Element]:
            if member not in archive.namelist():
                return []
            return ElementTree.fromstring(archive.read(member)).findall(path)

        formats = _BUILT_IN | {
            each.get("numFmtId")
            for each in elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
            if "%" in _SHOWN_AS_IT_IS.sub("", each.get("formatCode", ""))
        }
        styles = {
            str(index)
            for index, each in enumerate(elements("xl/styles.xml", "{*}cellXfs/{*}xf"))
            if each.get("numFmtId") in formats
        }
        members = {
            each.get("Id"): "xl/" + each.get("Target", "").removeprefix("/xl/")
            for each in elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        }
        return {
            sheet.get("name", ""): {
                cell.get("r", "")
                for cell in elements(members.get(link, ""), ".//{*}c")
                if cell.get("s", "0") in styles
            }
            for sheet in elements("xl/workbook.xml", "{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }
