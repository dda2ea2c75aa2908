"""Which format a file is in: by its content where that tells, and otherwise by its name."""

import re

from nutgraf.readers.decoding import UTF_16_MARKS
from nutgraf.readers.file import File

SUFFIXES = {
    f".{suffix}": name
    for name, suffixes in {
        "text": "txt text",
        "markdown": "md markdown",
        "pdf": "pdf",
        "docx": "docx",
        "html": "html htm xhtml",
        "mhtml": "mhtml mht",
        "xml": "xml nxml",
        "ris": "ris",
        "medline": "nbib medline",
        "bibliography": "bib enw ciw",
        "csv": "csv tsv tab",
        "excel": "xlsx xlsm xlsb xls ods",
        "parquet": "parquet",
        "json": "json",
        "jsonl": "jsonl ndjson",
        "zip": "zip",
        "tar": "tar tgz",
    }.items()
    for suffix in suffixes.split()
}
_HEAD = 16_384
_MAGIC = {b"PAR1": "parquet", b"{\\rtf": "rtf"}
_ZIP_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "excel", "xl/workbook.bin": "excel"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|avif)", re.DOTALL
)
_CONTROL = re.compile("[\0-\x06\x0e-\x19]")
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)[\s>/]",
    re.DOTALL | re.IGNORECASE,
)
_ROOTS = {
    "article": "jats",
    "pmc-articleset": "jats",
    "oai-pmh": "jats",
    "pubmedarticleset": "pubmed",
    "pubmedarticle": "pubmed",
    "pubmedbookarticle": "pubmed",
    "clinicaldocument": "ccda",
    "html": "html",
}
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_FHIR = re.compile(
    r'"fullUrl"\s*:|"resourceType"\s*:\s*"(?:Bundle|Patient|Encounter|Condition|Observation|Procedure'
    r'|Medication\w*|AllergyIntolerance|DocumentReference|DiagnosticReport|Immunization|CarePlan)"'
)
# Exports may open with a few lines about their provider.
_TAGGED = re.compile(r"(?:[^\r\n]{0,200}+[\r\n]++){0,6}?(?:(?P<ris>TY  ?- )|(?P<medline>PMID- ?\d))")
_MHTML = re.compile(r"(?:From|MIME-Version):.{0,1000}?multipart/related", re.DOTALL)
_COLUMN_NAMES = re.compile(
    r'(?=[^\r\n]*[,;\t])(?:[\w "-]{0,40}[,;\t])*"?(?:text|abstract)"?(?:[,;\t][\w "-]{0,40})*[\r\n]',
    re.IGNORECASE,
)


def format_of(file: File, encoding: str | None = None) -> str:
    """A value of SUFFIXES, or jats, pubmed, bioc-xml, bioc-json, fhir, ccda, rtf, office, image, binary or empty.

    "xml" is XML of no known kind, and "office" an old or password-protected Office file.
    """
    head, named = file.head(_HEAD), SUFFIXES.get(file.suffix)
    if not head and named not in (None, "text", "markdown"):
        return "empty"
    if found := _binary_format(file, head):
        return found
    # Markup and tags are ASCII, so a rough decoding is enough to recognise them.
    rough = encoding or ("utf-16" if head.startswith(UTF_16_MARKS) else "utf-8")
    text = head.decode(rough, "replace").lstrip("\ufeff \t\r\n")
    if len(_CONTROL.findall(text, 0, 1024)) > min(len(text), 1024) / 100:
        return named if named in ("pdf", "zip", "tar") else "binary"
    return _text_format(text, named) or named or ("markdown" if re.search("^##? ", text, re.M) else "text")


def _binary_format(file: File, head: bytes) -> str | None:
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        from nutgraf.readers.archives import entries

        if b"opendocument" in head[:100] or b"epub+zip" in head[:100]:
            return "excel" if b"spreadsheet" in head[:100] else "office"
        parts = {entry.name for entry in entries(file, "zip")}
        other = "office" if "[Content_Types].xml" in parts else "zip"
        return next((name for part, name in _ZIP_PARTS.items() if part in parts), other)
    if head[257:263] in (b"ustar\0", b"ustar "):
        return "tar"
    if head.startswith(_OLD_OFFICE):
        return "excel" if file.suffix == ".xls" else "office"
    if head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if _IMAGE.match(head):
        return "image"
    return next((name for magic, name in _MAGIC.items() if head.startswith(magic)), None)


def _text_format(text: str, named: str | None) -> str | None:
    if text.startswith("<") and named != "markdown" and (found := _markup_format(text, named)):
        return found
    if _JSON.match(text):
        if '"infons"' in text and '"passages"' in text:
            return "bioc-json"
        return "fhir" if _FHIR.search(text) else "jsonl" if is_json_lines(text) else "json"
    if named != "csv" and (match := _TAGGED.match(text)):
        return match.lastgroup
    if _MHTML.match(text):
        return "mhtml"
    return "csv" if named in (None, "text", "excel") and _COLUMN_NAMES.match(text) else None


def is_json_lines(start: str) -> bool:
    """Whether JSON that opens so has a record on each line, not one value laid out over many."""
    return bool(re.match(r'\s*\{[ \t]*"(?:[^\r\n]*+\s*\Z|[^\r\n]*\}[ \t]*[\r\n]+\{)', start))


def _markup_format(text: str, named: str | None) -> str | None:
    match = _ROOT.match(text)
    root = match[1].lower() if match else ""
    is_xml = text.startswith("<?xml") or named == "xml"
    if text[:14].lower() == "<!doctype html" or (named == "html" and not re.search("<front[ >]", text)):
        return "html"
    if root in _ROOTS:
        return _ROOTS[root]
    if root == "collection" and re.search("<(?:passage|infon|key)[ >/]", text):
        return "bioc-xml"
    if "<article-meta" in text:
        return "jats"
    if "http://hl7.org/fhir" in text:
        return "fhir"
    return "xml" if is_xml else "html" if root in ("head", "body", "meta", "div", "p", "h1") else None
