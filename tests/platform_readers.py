"""Strict readers of the two exports, which mark as Moodle and Canvas do."""

import base64
import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from xml.etree import ElementTree


@dataclass
class Field:
    """`options` are (text, right, feedback). `ranges` are (low, high, right, feedback)."""

    options: list = field(default_factory=list)
    ranges: list = field(default_factory=list)

    def typed(self, text):
        """The first range that holds it decides."""
        return next(
            (
                (right, said)
                for low, high, right, said in self.ranges
                if low <= Decimal(text) <= high
            ),
            (False, ""),
        )


@dataclass
class Item:
    text: str
    solution: str
    marks: Decimal
    fields: list


def shown(markup):
    """The text that a browser would show. The markup must be well formed."""
    closed = re.sub(r"<(img|br|hr)\b([^>]*)>", r"<\1\2/>", markup)
    return "".join(ElementTree.fromstring(f"<div>{closed}</div>").itertext())


def unlabelled(option):
    return re.sub(r"^\([a-z]\) [A-E]: ", "", option)


def _around(value, tolerance):
    assert re.fullmatch(r"-?\d+(\.\d+)?", value)
    return Decimal(value) - Decimal(tolerance), Decimal(value) + Decimal(tolerance)


def _cloze(kind, body):
    def decoded(text):
        return html.unescape(text).replace("\\}", "}").replace("\\#", "#")

    result = Field()
    for alternative in body.split("~"):
        mark, answer, feedback = re.fullmatch(
            r"(=|%0%)(.+?)(?:(?<![\\&])#(.*))?", alternative
        ).groups()
        if kind == "NUMERICAL":
            result.ranges.append(
                (*_around(*answer.split(":")), mark == "=", decoded(feedback or ""))
            )
        else:
            result.options.append((decoded(answer), mark == "=", decoded(feedback or "")))
    return result


def _moodle_item(question):
    text, solution = (
        question.findtext(f"{tag}[@format='html']/text")
        for tag in ("questiontext", "generalfeedback")
    )
    files = {file.get("name"): base64.b64decode(file.text) for file in question.findall("*/file")}
    assert re.findall(r"@@PLUGINFILE@@/([^\"]+)", text + solution) == list(files)
    for name, picture in files.items():
        is_png = name.endswith(".png") and picture.startswith(b"\x89PNG")
        assert is_png or ElementTree.fromstring(picture).tag.endswith("svg")
    if question.get("type") == "cloze":
        embedded = r"\{(\d*):(MCV|NUMERICAL|MC|SA):(.*?)(?<!\\)\}"
        found = re.findall(embedded, text)
        assert "{#" not in re.sub(embedded, "", text)
        marks = sum(Decimal(weight) for weight, _, _ in found)
        return Item(
            re.sub(embedded, "", text),
            solution,
            marks,
            [_cloze(kind, body) for _, kind, body in found],
        )
    only = Field()
    for answer in question.findall("answer"):
        right, feedback = (
            {"100": True, "0": False}[answer.get("fraction")],
            answer.findtext("feedback/text"),
        )
        if question.get("type") == "numerical":
            only.ranges.append(
                (*_around(answer.findtext("text"), answer.findtext("tolerance")), right, feedback)
            )
        else:
            assert (question.get("type"), question.findtext("shuffleanswers")) == (
                "multichoice",
                "false",
            )
            only.options.append((answer.findtext("text"), right, feedback))
    return Item(text, solution, Decimal(question.findtext("defaultgrade")), [only])


def read_moodle(data):
    """(the pools' names, the pools)."""
    pools = {}
    for question in ElementTree.fromstring(data):
        if question.get("type") == "category":
            assert question.findtext("category/text") not in pools
            pool = pools[question.findtext("category/text")] = []
        else:
            pool.append(_moodle_item(question))
    return list(pools), list(pools.values())


def _parsed(data):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _canvas_item(item, files):
    meta = {
        each.findtext("fieldlabel"): each.findtext("fieldentry")
        for each in item.iter("qtimetadatafield")
    }
    feedback = {
        each.get("ident"): each.findtext("flow_mat/material/mattext")
        for each in item.iter("itemfeedback")
    }
    assert [link.get("linkrefid") for link in item.iter("displayfeedback")] == list(feedback)
    assert not any(
        re.search("correct|wrong|general|all|solution", ident) for ident in list(feedback)[1:]
    )
    conditions = list(item.iter("respcondition"))
    scoring = [condition for condition in conditions if condition.find("setvar") is not None]
    assert conditions[-len(scoring) :] == scoring
    assert sum(Decimal(condition.findtext("setvar")) for condition in scoring) == 100
    text, fields = item.findtext("presentation/material/mattext"), []
    for response, condition in zip(item.find("presentation")[1:], scoring, strict=True):
        assert {
            test.get("respident") for test in condition.iter() if test.tag.startswith("var")
        } == {response.get("ident")}
        key = condition.findtext(".//varequal")
        if meta["question_type"] == "numerical_question":
            low, high = (Decimal(condition.findtext(f".//{tag}")) for tag in ("vargte", "varlte"))
            if key:  # Too fine a margin goes as a range alone.
                assert Decimal(key) - low == high - Decimal(key)
                assert not 0 < high - Decimal(key) < Decimal("0.0001")
            fields.append(Field(ranges=[(low, high, True, "")]))
            continue
        dropdown = meta["question_type"] == "multiple_dropdowns_question"
        assert not dropdown or f"[{response.get('ident').removeprefix('response_')}]" in text
        labels = [
            (label.get("ident"), label.findtext("material/mattext"))
            for label in response.iter("response_label")
        ]
        if dropdown:
            starts = [f"({response.get('ident')[-1]}) {letter}: " for letter in "ABCDE"]
            assert all(said.startswith(at) for (_, said), at in zip(labels, starts, strict=False))
        options = [
            (html.escape(said) if dropdown else said, ident == key, feedback.get(f"{ident}_fb", ""))
            for ident, said in labels
        ]
        fields.append(Field(options=options))
    for address in re.findall(r'src="([^"]+)"', text + feedback["general_fb"]):
        assert files[address.removeprefix("%24IMS-CC-FILEBASE%24/")].startswith(b"\x89PNG")
    return Item(text, feedback["general_fb"], Decimal(meta["points_possible"]), fields)


def read_qti(data):
    """(the titles given, the pools)."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = _parsed(files["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iter("file")} == set(files) - {"imsmanifest.xml"}
    resource = manifest.find("resources/resource[@type='imsqti_xmlv1p2']")
    needed = resource.find("dependency").get("identifierref")
    meta = _parsed(files[manifest.find(f"resources/resource[@identifier='{needed}']").get("href")])
    assert meta.findtext("shuffle_answers") == "false"
    assessment = _parsed(files[resource.find("file").get("href")]).find("assessment")
    idents = [
        each.get("ident")
        for path in (".//section", ".//item", ".//render_choice/*")
        for each in assessment.findall(path)
    ]
    assert len(idents) == len(set(idents))
    pools = []
    for group in assessment.findall("section/section"):
        pools.append([_canvas_item(item, files) for item in group.findall("item")])
        assert group.findtext(".//selection_number") == "1"
        assert {item.marks for item in pools[-1]} == {Decimal(group.findtext(".//points_per_item"))}
    return [assessment.get("title"), meta.findtext("title")], pools
