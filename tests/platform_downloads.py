"""Sits our exported banks, and writes what Moodle and Canvas would give back."""

import html
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from platform_readers import Item, read_moodle, read_qti, shown, unlabelled
from srmquiz.quiz.keyfile import encode_key
from support import run

MOODLE_HEADINGS = {
    "4.5": "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/100.00"
    "|Question,Response,Right answer|part {}: ",
    "3.9": "Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/100.00"
    "|Question,Response,Right answer|part {}: ",
    "de": "Nachname,Vorname,E-Mail-Adresse,Status,Begonnen,Beendet,Dauer,Bewertung/100.00"
    "|Frage,Antwort,Richtige Antwort|Teil {}: ",
    "fr": "Nom,Prénom,Adresse de courriel,État,Commencé,Terminé,Durée,Note/100.00"
    "|Question,Réponse,Réponse correcte|partie {} : ",
    "tr": "Soyadı,Adı,E-posta adresi,Durum,Başlangıç,Bitiş,Süre,Not/100.00"
    "|Soru,Yanıt,Doğru cevap|bölüm {}: ",
}


@dataclass
class Sitting:
    """For each item drawn, and each of its fields: an option's index, a typed number, or None."""

    name: str
    drawn: list[tuple[Item, list]]
    finished: bool = True


def pools_of(quiz, platform):
    """Exports the bank beside key.json, and reads it back."""
    Path("key.json").write_bytes(encode_key(quiz))
    run("export", "key.json", "--format", platform)
    name, read = ("moodle.xml", read_moodle) if platform == "moodle" else ("qti.zip", read_qti)
    return read(next(Path("answer_keys").rglob(name)).read_bytes())[1]


def without_codes(item):
    """As a bank had it before items carried codes."""
    fields = [
        replace(field, options=[(unlabelled(text), *rest) for text, *rest in field.options])
        for field in item.fields
    ]
    text, found = re.subn(r"^<p>Item \w{5}-\d+-[A-Z]+\.</p>", "", item.text)
    assert found
    return replace(item, text=text, fields=fields)


def right_answers(item):
    return [
        [right for _, right, _ in field.options].index(True)
        if field.options
        else f"{sum(field.ranges[0][:2]) / 2:f}"
        for field in item.fields
    ]


def _points(item, given):
    def is_right(field, each):
        return field.options[each][1] if field.options else field.typed(each)[0]

    right = [
        each is not None and is_right(f, each) for f, each in zip(item.fields, given, strict=True)
    ]
    return item.marks * sum(right) / len(right)


def _texts(item, given, convert):
    return [
        "" if each is None else convert(field.options[each][0]) if field.options else each
        for field, each in zip(item.fields, given, strict=True)
    ]


def _moodle_text(markup):
    markup = re.sub(r"<(strong|th)\b[^>]*>(.*?)</\1>", lambda m: m[2].upper(), markup)
    markup = re.sub(
        "<blockquote>(.*?)</blockquote>", lambda m: m[1].replace("<p>", "<p>&gt; "), markup
    )
    for tag, text in {
        "</?em>": "_",
        "<li>": "\t* ",
        "<td[^>]*>": "\t\t",
        r'<img[^>]*alt="([^"]*)"[^>]*>': r"[\1]",
        "</(p|td|tr|li)>": "\n",
        "<[^>]*>": "",
    }.items():
        markup = re.sub(tag, text, markup)
    return html.unescape(markup).strip().replace("\n", "   ")


def _moodle_cells(item, given, label):
    def summary(answers):
        texts = _texts(item, answers, _moodle_text)
        if texts[1:] and any(texts):
            return "; ".join(label.format(n) + text for n, text in enumerate(texts, 1))
        return texts[0] or "-"

    lists = ["; ".join(_moodle_text(o[0]) for o in f.options) for f in item.fields if f.options]
    options = "".join(f"   {{{each}}}" if item.fields[1:] else f"   : {each}" for each in lists)
    return _moodle_text(item.text) + options, summary(given), summary(right_answers(item))


def moodle_rows(sittings, site="4.5", ticked=(0, 1, 2)):
    """`ticked` counts along question text, response and right answer."""
    people, words, label = MOODLE_HEADINGS[site].split("|")
    numbers = range(1, len(sittings[0].drawn) + 1)
    rows = [people.split(",") + [f"{words.split(',')[t]} {n}" for n in numbers for t in ticked]]
    for each in sittings:
        share = sum(_points(*pair) for pair in each.drawn) / sum(i.marks for i, _ in each.drawn)
        end = ["1 January 2027  7:14 AM", "5 mins", f"{100 * share:.2f}"]
        state = ["Finished", "today", *end] if each.finished else ["In progress", "today", *"---"]
        cells = [_moodle_cells(*pair, label)[t] for pair in each.drawn for t in ticked]
        rows.append(["Lee", each.name, f"{each.name}@example.edu", *state, *cells])
    return rows


def canvas_rows(sittings):
    variants = list({id(item): item for each in sittings for item, _ in each.drawn}.values())
    header = ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt"]
    for number, item in enumerate(variants, 52001):
        header += [f"{number}: {shown(item.text)}", f"{item.marks:.1f}"]
    rows = [[*header, "n correct", "n incorrect", "score"]]
    names = [each.name for each in sittings]
    for each in sittings:
        given = {id(item): answers for item, answers in each.drawn}
        row = [f"{each.name} Lee", 4101 + names.index(each.name), each.name, "SRM", 7, "today", 1]
        for item in variants:
            if id(item) not in given:
                row += ["", ""]
                continue
            texts = _texts(item, given[id(item)], shown)
            joined = ",".join(text.replace(",", "\\,") for text in texts if text)
            row += [joined if texts[1:] else texts[0], _points(item, given[id(item)])]
        rows.append([*row, 0, 0, sum((_points(*pair) for pair in each.drawn), Decimal(0))])
    return rows
