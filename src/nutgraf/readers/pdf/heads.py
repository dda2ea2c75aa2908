"""Whether a passage is a heading."""

from dataclasses import replace

from nutgraf.readers.pdf.floats import CAPTION
from nutgraf.readers.pdf.passages import ITEM, NUMBERED, Passage
from nutgraf.readers.pdf.prose import CONTENTS, is_solid, is_wordy
from nutgraf.readers.pdf.style import Body, is_monospaced


def stands_out(passage: Passage, body: Body, font: str) -> bool:
    """Whether it is short, and differs from text in `font` by its type, capitals or number."""
    text = passage.text
    if len(text) > 220 or len(passage.lines) > 4 or text[-1] in ",;" or "=" in text:
        return False
    numbered = NUMBERED.match(text)
    if font not in passage.fonts or passage.size > 1.07 * body.size:
        word = text.split()[0].rstrip(",.")
        is_code = is_monospaced(passage.font) and not is_monospaced(font)
        is_bullet = not text[0].isalnum() and ITEM.match(text)
        differs = not (is_code or is_bullet or (word.islower() and word.isalpha()))
    else:
        is_subsection = numbered is not None and "." in (numbered[1] or "")
        differs = (is_subsection or (len(passage.lines) == 1 and text.isupper())) and not passage.is_closed
    return differs and is_wordy(text, 0.3) and not passage.is_loose(body, 1.9)


def stands_alone(passage: Passage, before: Passage | None, after: Passage, body: Body) -> bool:
    """A heading in the type of the body shows only by the space under it, and by having no full stop."""
    text = passage.text
    if len(text) > 100 or text[-1] in ",;" or passage.is_closed or not body.has_size(passage.size):
        return False
    is_spaced = after.lines[0].y - passage.lines[-1].y > 1.3 * body.leading * body.size
    is_after_stop = before is None or len(before.text) < 60 or (before.is_closed and before.text[-1] != ":")
    is_before_text = body.has_size(after.size) and (is_solid(after, body) or body.font not in after.fonts)
    opens = (text[0].isupper() or bool(NUMBERED.match(text))) and not after.text[0].islower()
    is_words = is_wordy(text, 0.6) and not passage.is_loose(body)
    return is_spaced and is_after_stop and is_before_text and opens and is_words


def opens_part(passage: Passage, after: list[Passage], body: Body, in_float: bool) -> bool:
    """Whether a customary name is a heading here, and not a cell of a table or a label in a chart."""
    if not after or CONTENTS.search(after[0].text[-30:]):
        return False
    if passage.size > 1.05 * body.size:
        return True
    if in_float or passage.size < 0.9 * body.size:
        text = text_under(passage, after, body)
        return text is not None and (passage.part == "back" or body.font in text.fonts)
    return not (passage.text[-1] == "." and passage.font == body.font and not passage.text.isupper())


def text_under(heading: Passage, after: list[Passage], body: Body) -> Passage | None:
    """The paragraph that a heading opens, perhaps past a subheading."""
    for passage in after:
        if passage.flow is not heading.flow and not passage.is_under(heading, 4):
            break
        if passage.is_loose(body) or CAPTION.match(passage.text):
            break
        if is_solid(passage, body):
            return passage
        heading = passage
    return None


def directly_above(candidates: list[Passage], passage: Passage) -> list[Passage]:
    """Those that stand over a passage, or at the foot of the column before it."""
    found: list[Passage] = []
    for heading in reversed(candidates[-3:]):
        drop = passage.lines[0].y - heading.lines[-1].y
        is_above = heading.page == passage.page and -1 < drop < 6 * heading.size
        if not (is_above or (drop < 0 and (NUMBERED.match(heading.text) or heading.size >= passage.size))):
            break
        found.insert(0, heading)
        passage = heading
    return found


def split_run_in(passage: Passage, body: Body) -> list[Passage]:
    """Part a heading from the paragraph that begins on its line."""
    lines, font = passage.lines, passage.lines[0].fonts[0]
    if font == body.font or len(passage.fonts) == 1 or passage.text[0].islower() or CAPTION.match(passage.text):
        return [passage]
    index = next((i for i, line in enumerate(lines[:3]) if line.fonts[2] != font), 0)
    line = lines[index]
    cut = line.lead if line.fonts[0] == font else 0
    cut = line.text.rfind(". ", 8, cut) + 1 or cut  # the paragraph may open in italics
    head, rest = line.text[:cut].rstrip(), line.text[cut:].lstrip()
    if not rest or rest[0].islower() or not (index or len(head) > 5):
        return [passage]
    x = line.left + (line.right - line.left) * cut / len(line.text)
    closing = [replace(line, text=head, fonts=(font,) * 3, right=x)] if head else []
    heading = Passage(lines[:index] + closing, passage.flow)
    if heading.text[-1] not in ".:" or heading.part == "back":
        return [passage]
    opening = replace(line, text=rest, fonts=(line.fonts[2],) * 3, lead=0, left=x)
    return [heading, Passage([opening, *lines[index + 1 :]], passage.flow)]
