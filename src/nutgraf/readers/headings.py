"""What a heading says about the text under it."""

import re
from typing import Literal

from nutgraf.document import SectionKind
from nutgraf.readers.translations import in_english

Part = SectionKind | Literal["abstract", "back"]

_NUMBERING = re.compile(r"^(?:#+|\d+(?:\.\d+)*\.?|[IVX]+\.|[A-Z][.)])\s*(?:\|\s*)?")
_BACK_MATTER = r"""
    references?(?:\ and\ notes|\ list|\ cited)? | bibliography | (?:literature|works)\ cited | (?:foot|end)notes?
  | acknowledge?ments?(?:\ and\ .*)? | funding(?:\ (?:statement|information|sources?|support|and\ disclosures?))?
  | (?:role\ of\ the\ (?:funding\ source|funders?|sponsors?)|sources?\ of\ (?:funding|support))
  | (?:financial|grant)\ (?:support|disclosures?)(?:\ and\ sponsorship)?
  | (?:(?:declarations?|disclosures?|statement)\ of\ )?(?:potential\ )?
    (?:(?:competing|conflicting)\ (?:financial\ )?interests?|conflicts?[\ -]of[\ -]interests?)
    (?:\ (?:statement|disclosures?))?
  | declarations?(?:\ of\ interests?)? | (?:author\ )?disclosures?(?:\ statement)? | disclaimer
  | (?:credit\ )?(?:author(?:s|ship|'s|s')?\ )?contributions?(?:\ statement)? | contributors
  | authors?'?\ (?:information|details|notes?|affiliations?) | additional\ (?:information|files?|data\ files?)
  | (?:electronic\ |appendix\ \w\.?\ )?(?:supplementa(?:ry|l)|supporting)\ (?:materials?|information|data|files?)
  | (?:list\ of\ )?abbreviations(?:\ used)? | key\ ?words | pre-publication\ history | publisher's\ note
  | (?:data|code|data\ and\ code)\ (?:availability|accessibility|sharing)(?:\ statement)? | associated\ data
  | availability\ of\ (?:supporting\ )?data(?:\ and\ materials?)? | reporting\ summary | open\ access | orcid(?:\ ids?)?
  | ethics\ (?:approval\ and\ consent\ to\ participate|declarations) | consent\ for\ publication
  | (?:institutional\ review\ board|informed\ consent|generative\ ai)\ statement | peer\ review\ information
"""
_PARTS: dict[Part, str] = {
    "abstract": r"abstract",
    "back": _BACK_MATTER,
    "introduction": r"(?:general\ )?(?:introduction|background)(?:\ ?(?:and|&|/)\ ?.*)? | main(?:\ text)?",
    "methods": r"""(?:(?:materials?|patients?|subjects|participants|data|(?:research|study)\ design|design)
        (?:,\ \w+,?)?\ ?(?:and|&|/)\ ?|online\ |star.?|research\ |experimental\ )?method(?:s|ology)?
        (?:\ ?(?:and|&|/)\ ?(?!results).*)? | experimental(?:\ (?:procedures?|section|details|design))?
        | study\ design | statistical\ analys[ie]s""",
    "results": r"(?:main\ |experimental\ )?(?:results?|findings)(?:\ ?(?:and|&|/)\ ?.*)?",
    "discussion": r"(?:general\ )?discussions?(?:\ ?(?:and|&|/)\ ?.*)? | comment",
    "conclusion": r"""(?:(?:summary|general|final|overall)\ (?:and\ |&\ )?)?conclusions?\b.{0,50}
        | (?:concluding|final|closing)\ (?:remarks|comments).{0,40}""",
    "case": r"""(?:clinical\ |the\ )?cases?(?:\ (?:reports?|presentations?|descriptions?|history|series|summary|\d+))?
        | (?:presentation|report|description)\ of\ (?:a\ |the\ )?cases?""",
}
_HEADING = re.compile("|".join(f"(?P<{part}>{pattern})" for part, pattern in _PARTS.items()), re.VERBOSE)
_RUN_IN_HEADING = re.compile(r"([^.:]{5,60})[.:]\s")
_REFERENCES = re.compile(r"reference|bibliograph|cited", re.IGNORECASE)
# In a letter or a note, "Funding" and "Additional information" head what the reader needs.
_BACK_MATTER_ANYWHERE = re.compile(r"reference|bibliograph|cited|acknowledg|interest|author|key ?words", re.IGNORECASE)


def part_named(heading: str) -> Part | None:
    """The part of an article that this heading names, if it is a customary one."""
    name = in_english(_NUMBERING.sub("", heading)).lower().replace("’", "'").strip(" .:*")
    match = _HEADING.fullmatch(" ".join(name.split()))
    return match.lastgroup if match else None  # type: ignore[return-value]


def names_references(heading: str) -> bool:
    return bool(_REFERENCES.search(in_english(heading))) and part_named(heading) == "back"


def is_back_matter_anywhere(heading: str) -> bool:
    """Of a back-matter heading: whether it is one outside an article too."""
    return bool(_BACK_MATTER_ANYWHERE.search(in_english(heading)))


def opens_as_back_matter(paragraph: str, is_article: bool) -> bool:
    """Whether a paragraph carries its own heading, as in "Funding: none"."""
    match = _RUN_IN_HEADING.match(paragraph)
    return match is not None and part_named(match[1]) == "back" and (is_article or is_back_matter_anywhere(match[1]))


class Outline:
    """Follows the headings of one document, and tells which part each opens."""

    def __init__(self, in_article: bool = True) -> None:
        self._in_article = in_article
        self._open: list[tuple[int, Part]] = []
        self._last_body: Part = "other"
        self._past_references = False

    def enter(self, heading: str, level: int | None) -> Part:
        """`level` is None where the format does not show how headings nest."""
        named = part_named(heading)
        if named == "back" and not (self._in_article or is_back_matter_anywhere(heading)):
            named = None
        if level is None:
            self._open.clear()
        part = self._flat(heading, named) if level is None else self._nested(named, level)
        if part not in ("abstract", "back"):
            self._last_body = part
        return part

    def _nested(self, named: Part | None, level: int) -> Part:
        while self._open and self._open[-1][0] >= level:
            self._open.pop()
        parent = self._open[-1][1] if self._open else "other"
        overrides = parent == "other" or named == "back" or (parent, named) == ("discussion", "conclusion")
        part = named if named and overrides else parent
        self._open.append((level, part))
        return part

    def _flat(self, heading: str, named: Part | None) -> Part:
        if named == "back":
            self._past_references |= names_references(heading)
        elif named:
            self._past_references = False
        if named or self._past_references:
            return named or "back"
        # These parts seldom have subsections, so the next heading opens a topic of its own.
        return "other" if self._last_body in ("introduction", "conclusion") else self._last_body
