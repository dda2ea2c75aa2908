import random
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

import nutgraf
from nutgraf.errors import InputError, LimitError, NutgrafError
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.pdf import pages, read

ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
TITLE = "Saline rinses after tooth extraction in older adults"
HEADER = "Journal of Rinsing 2020; 4: doi 10.1234/rinse.2020.17"
WORDS = """rinse patients wound healing pain was were the of in with after daily lower trial clinic older
    dose""".split()


def prose(seed, sentences=9):
    pick = random.Random(seed)
    return " ".join(" ".join(pick.choices(WORDS, k=pick.randint(9, 16))).capitalize() + "." for _ in range(sentences))


ABSTRACT = prose("abstract", 5)
SECTIONS = [("Introduction", 1), ("Methods", 1), ("Wound care", 2), ("Results", 1), ("Discussion", 1)]
BODY = {name: [prose(f"{name}{i}") for i in range(5)] for name, _ in SECTIONS}
BODY_TEXT = "\n\n".join(paragraph for paragraphs in BODY.values() for paragraph in paragraphs)


class Sheets:
    """Sets text in columns. Each page is a list of (x, y, font, size, text)."""

    def __init__(self, columns=1, leading=12):
        self.pages, self.columns, self.leading = [[]], columns, leading
        self.column, self.top, self.y = 0, 760, 760

    def line(self, text, font=ROMAN, size=10, indent=0):
        if self.y < 80:
            self.column = (self.column + 1) % self.columns
            if not self.column:
                self.pages.append([])
                self.top = 760
            self.y = self.top
        self.pages[-1].append((50 + 260 * self.column + indent, self.y, font, size, text))
        self.y -= self.leading * size / 10

    def text(self, text, font=ROMAN, size=10, indent=0, before=0, width=None):
        self.y -= before
        width, line = width or (480 if self.columns == 1 else 235), ""
        for word in text.split():
            if stringWidth(f"{line} {word}", font, size) > width - indent:
                self.line(line, font, size, indent)
                line, indent = "", 0
            line = f"{line} {word}".strip()
        self.line(line, font, size, indent)


def draw(sheets, decorate=lambda canvas, number: None, **options):
    out = BytesIO()
    canvas = Canvas(out, invariant=True, **options)
    for number, page in enumerate(sheets, 1):
        decorate(canvas, number)
        for x, y, font, size, text in page:
            canvas.setFont(font, size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def furnish(canvas, number):
    canvas.setFont(ROMAN, 10)
    canvas.drawString(50, 800, HEADER)
    canvas.drawString(290, 40, str(number + 210))


def article(columns=2, leading=12, abstract=(("Abstract", BOLD), (ABSTRACT, ROMAN)), methods_size=10):
    sheets = Sheets(columns, leading)
    sheets.text(TITLE, BOLD, 18, width=480)
    sheets.text("Ann Example, Bo Sample and Cy Person", size=11, before=6)
    sheets.text("Department of Dentistry, University of Somewhere", ITALIC, 8)
    for text, font in abstract:
        sheets.text(text, font, 9, before=4, width=480)
    sheets.text("Keywords: saline; wound healing; oral surgery", size=9, before=8, width=480)
    sheets.top = sheets.y = sheets.y - 30
    for name, level in SECTIONS:
        size = methods_size if name in ("Methods", "Wound care") else 10
        sheets.text(name, *((BOLD, 12) if level == 1 else (ITALIC, size)), before=10)
        for i, paragraph in enumerate(BODY[name]):
            sheets.text(paragraph, size=size, indent=12)
            if (name, i) == ("Results", 1):
                sheets.text(
                    "Table 1. Pain in both groups on each of the days after the extraction.",
                    size=8,
                    before=14,
                )
                for row in ("Results Saline Water", "Day 1 4.2 (1.1) 4.9 (1.3)", "Day 2 3.0 (0.9) 4.1 (1.2)"):
                    sheets.line(row, size=8)
                sheets.y -= 14
    sheets.text("Acknowledgements", BOLD, 12, before=10)
    sheets.text("We thank the nurses of the clinic for their help with the rinses.")
    sheets.text("References", BOLD, 12, before=10)
    for i in range(1, 9):
        sheets.text(f"{i}. Author A, Writer B. A study of salt and water in the mouth. J Salt. 2001;{i}:10-19.")
    return sheets.pages


def document(data):
    (found,) = read(File("paper.pdf", data), ReadOptions())
    return found


def page_of(lines, font="Helvetica", top=760):
    return [(60, top - 13 * i, font, 10, line) for i, line in enumerate(lines) if line]


def text_of(*lines):
    registerFont(TTFont("Vera", "Vera.ttf"))  # it has ligatures
    return document(draw([page_of(lines, "Vera")])).text


PAPER = draw(article(), furnish)


def test_an_article_is_taken_apart(tmp_path):
    path = tmp_path / "PAPER.PDF"
    path.write_bytes(PAPER)
    found = nutgraf.read(path)
    assert (found.title, found.abstract) == (TITLE, ABSTRACT)
    assert found.text == BODY_TEXT
    assert [(section.title, section.level) for section in found.sections] == SECTIONS
    assert [section.kind for section in found.sections][1:3] == ["methods", "methods"]
    assert found.metadata == {
        "doi": "10.1234/rinse.2020.17",
        "keywords": ["saline", "wound healing", "oral surgery"],
    }


def test_each_line_knows_its_page():
    found, checked = document(PAPER), set()
    for number, page in enumerate(article(), 1):
        for *_, text in page:
            if len(text) > 40 and found.text.count(text) == 1:
                start = found.text.index(text)
                assert found.page_at(start) == found.page_at(start + len(text) - 1) == number
                checked.add(number)
    assert len(checked) > 2


@pytest.mark.parametrize(
    "order",
    [lambda line: (-line[0] // 300, -line[1]), lambda line: (-line[1], line[0])],
    ids=["right column first", "row by row"],
)
def test_columns_are_read_in_order_however_they_are_drawn(order):
    sheets = Sheets(columns=2)
    paragraphs = [prose(i) for i in range(16)]
    for paragraph in paragraphs:
        sheets.text(paragraph, indent=12)
    found = document(draw([sorted(page, key=order) for page in sheets.pages]))
    assert found.text.split() == " ".join(paragraphs).split()


@pytest.mark.parametrize(("x", "step"), [(20, 1), (20, 5), (560, 1)])
def test_line_numbers_of_a_manuscript_are_left_out(x, step):
    numbered, count = [], 0
    for page in article(columns=1, leading=22):
        numbered.append([])
        for line in page:
            count += 1
            number = [(x, line[1], ROMAN, 10, str(count))] if count % step == 0 else []
            numbered[-1] += [*number, line] if x < 50 else [line, *number]
    found = document(draw(numbered, furnish))
    assert (found.title, found.abstract) == (TITLE, ABSTRACT)
    assert found.text.split() == BODY_TEXT.split()


def test_an_abstract_needs_no_heading():
    found = document(draw(article(abstract=[(ABSTRACT, BOLD)]), furnish))
    assert (found.abstract, found.text) == (ABSTRACT, BODY_TEXT)


@pytest.mark.parametrize("heading", [[], [("Abstract", BOLD)]])
@pytest.mark.parametrize("run_in", [True, False])
def test_a_structured_abstract_stays_out_of_the_body(heading, run_in):
    parts = {name: prose(name, 2) for name in ("Background", "Methods", "Results", "Conclusions")}
    lines = list(heading)
    for name, text in parts.items():
        lines += [(f"{name}: {text}", ROMAN)] if run_in else [(name, BOLD), (text, ROMAN)]
    found = document(draw(article(abstract=lines), furnish))
    assert {part.title: found.abstract[part.start : part.end] for part in found.abstract_sections} == parts
    assert found.text.split() == BODY_TEXT.split()


def test_a_sentence_about_keywords_is_prose():
    sheets = Sheets()
    sentence = "Keywords used in the search were rinse, saline and pain."
    for text in (sentence, *BODY_TEXT.split("\n\n")):
        sheets.text(text, indent=12)
    found = document(draw(sheets.pages, furnish))
    assert sentence in found.text
    assert "keywords" not in found.metadata


def test_methods_in_small_type_are_body():
    assert document(draw(article(methods_size=8.5), furnish)).text.split() == BODY_TEXT.split()


def test_a_watermark_and_a_stamp_in_the_margin_are_left_out():
    def stamp(canvas, number):
        for angle, text in ((45, "DRAFT FOR REVIEW"), (90, "Downloaded by a guest on 1 May")):
            canvas.saveState()
            canvas.rotate(angle)
            canvas.drawString(300, -20, text)
            canvas.restoreState()

    assert document(draw(article(), stamp)).text == BODY_TEXT


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read(angle):
    def turn(canvas, number):
        canvas.translate(421, 421)
        canvas.rotate(angle)
        canvas.translate(-421, -421)
        canvas.setPageRotation(angle)

    assert document(draw(article(), turn, pagesize=(842, 842))).text == BODY_TEXT


def test_broken_words_are_rejoined_and_typed_hyphens_stay():
    assert text_of(
        "The treatment was given at each follow-up visit, and the treat-",
        "ment of the wound was then recorded at the next planned follow-",
        "up by a nurse, who gave a signiﬁcant dose to every patient with COVID-",
        "19 in the ward and to those who had been seen for hyper-",
        "tension.",
    ) == (
        "The treatment was given at each follow-up visit, and the treatment of the wound was then "
        "recorded at the next planned follow-up by a nurse, who gave a significant dose to every patient "
        "with COVID-19 in the ward and to those who had been seen for hypertension."
    )


def test_a_raised_number_is_a_power_or_a_citation():
    def write(canvas, number):
        text = canvas.beginText(60, 700)
        for plain, raised in (
            ("We seeded 10", "5"),
            (" cells per cm", "2"),
            (" as before.", "3,4"),
            (" They grew.", ""),
        ):
            for size, rise, piece in ((10, 0, plain), (6, 4, raised)):
                text.setFont(ROMAN, size)
                text.setRise(rise)
                text.textOut(piece)
        canvas.drawText(text)

    found = document(draw([[]], write))
    assert found.text == "We seeded 10^5 cells per cm2 as before.3,4 They grew."
    assert [found.text[start:end] for start, end in found.citations] == ["3,4"]


def test_a_letter_in_a_symbol_font_is_the_symbol():
    def write(canvas, number):
        text = canvas.beginText(60, 700)
        for i, piece in enumerate(["We gave 50 ", "m", "g and then 5 mg daily (n ", "¼", " 12, P ", "o", " 0.01)."]):
            text.setFont("Courier" if i % 2 else "Helvetica", 10)
            text.textOut(piece)
        canvas.drawText(text)

    data = draw([[]], write).replace(b"/Courier", b"/AdvPi12").replace(b"/Helvetica", b"/AdvOT1234")
    assert document(data).text == "We gave 50 µg and then 5 mg daily (n = 12, P < 0.01)."


LETTER = [
    "Riverside Clinic",
    "Email: clinic@example.org",
    "Dear Dr Example,",
    "Background",
    "1. Atrial fibrillation",
    "ALLERGIC TO PENICILLIN",
    prose("letter", 3),
    "Metformin 500 mg twice daily with meals",
    "levothyroxine 50 µg daily",
    "Results",
    "Table 1: Hb 132",
    "Discussion",
    "Additional information: he lives alone.",
    "References",
    "1. A guideline of 2021.",
    "Yours sincerely,",
]


def test_a_letter_keeps_every_line():
    assert text_of(*(line for entry in LETTER for line in wrap(entry, 90))).split("\n\n") == LETTER


def test_notes_keep_what_differs_from_page_to_page_and_their_header_once():
    visits = [
        ["Patient: Ann Example", "", f"BP {120 + 7 * i}/80", "", "No known allergies", prose(i, 1)] for i in range(5)
    ]
    text = document(draw([page_of(lines) for lines in visits])).text
    assert text.count("Patient: Ann Example") == 1
    assert all(line in text for lines in visits for line in lines)


def test_a_book_keeps_its_chapters_and_loses_its_headers():
    sheets, chapters = Sheets(), ["The Harbour", "A Long Winter", "Home Again"]
    sheets.text("Letters from the North", BOLD, 24)
    for name in chapters:
        sheets.text(name, BOLD, 15, before=20)
        for i in range(14):
            sheets.text(prose(f"{name}{i}"), indent=12)

    def header(canvas, number):
        canvas.setFont(ITALIC, 10)
        canvas.drawString(50, 800, f"{number + 8} On {WORDS[number]}" if number > 1 else "")

    found = document(draw(sheets.pages, header))
    assert (found.title, [section.title for section in found.sections]) == (
        "Letters from the North",
        chapters,
    )
    assert found.text.split() == " ".join(prose(f"{name}{i}") for name in chapters for i in range(14)).split()


@pytest.mark.parametrize("stamp", ["", "Scanned by the records office"])
def test_a_scan_is_named_as_one(stamp):
    with pytest.raises(InputError, match=r"scan.*OCR"):
        document(draw([page_of([stamp])] * 2, lambda canvas, number: scan(canvas)))


def test_a_locked_file_is_named_as_one(tmp_path):
    path = tmp_path / "locked.pdf"
    path.write_bytes(draw(article(), encrypt="secret"))
    with pytest.raises(InputError, match=r"locked\.pdf is locked with a password"):
        nutgraf.read(path)


@pytest.mark.parametrize("data", [b"", b"%PDF-1.4\n", PAPER[: len(PAPER) // 2]], ids=["empty", "header", "half"])
def test_a_file_cut_short_is_refused(data):
    with pytest.raises(InputError, match="damaged, cut short"):
        document(data)


@pytest.mark.parametrize("limit", ["MOST_PAGES", "MOST_CHARACTERS"])
def test_a_file_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(pages, limit, 2)
    with pytest.raises(LimitError, match="limit"):
        document(PAPER)


def test_threads_get_the_same_document():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(document, [PAPER] * 12)) == {document(PAPER)}


def assert_sound_or_refused(data):
    try:
        found = document(data)
    except NutgrafError:
        return
    assert found.text.encode()
    assert list(found.page_starts) == sorted(found.page_starts)
    assert all(0 <= start < end <= len(found.text) for start, end in found.citations)
    assert not set(found.text + found.title + found.abstract) & set("\ufdd0\ufdd1\ufdd2\ufdd3\ufffe")


UNCOMPRESSED = draw(article(), furnish, pageCompression=0)


@given(st.randoms(use_true_random=True), st.integers(1, 200))
def test_damaged_bytes_give_a_document_or_a_nutgraf_error(pick, count):
    data = bytearray(UNCOMPRESSED)
    for _ in range(count):
        data[pick.randrange(len(data))] = pick.choice(b"0123456789 -.()/\\\0\xff")
    assert_sound_or_refused(bytes(data))


PIECES = [
    "Abstract",
    "Methods",
    "References",
    "Keywords:",
    "Summary",
    "Fig. 1",
    "1",
    "12 13",
    "-",
    "a-",
    ".",
    "2.1 A",
    " ",
]
LINES = st.tuples(
    st.sampled_from([50, 62, 310, -900]),
    st.integers(680, 760),
    st.sampled_from([ROMAN, BOLD, "Symbol"]),
    st.sampled_from([0, 6, 10, 10, 18]),
    st.sampled_from([*PIECES, HEADER, prose(0, 2)]),
)


@given(st.lists(st.lists(LINES, max_size=25), min_size=1, max_size=4))
def test_any_layout_gives_a_document_or_a_nutgraf_error(sheets):
    assert_sound_or_refused(draw(sheets))


def faint(canvas, how, x, y, words):
    canvas.saveState()
    text = canvas.beginText(x, y)
    text.setFont(ROMAN, 1 if how == "tiny" else 10)
    text.setFillGray(1 if how == "white" else 0)
    text.setTextRenderMode(3 if how == "invisible" else 0)
    text.textOut(words)
    canvas.drawText(text)
    canvas.restoreState()


@pytest.mark.parametrize("how", ["white", "invisible", "tiny"])
def test_hidden_text_under_print_is_left_out(how):
    def tags(canvas, number):
        faint(canvas, how, 62, 761, "0912-0009 the Society for Rinsing, Kyoto, Original")

    assert document(draw([page_of([prose(1, 1)])], tags)).text == prose(1, 1)


def test_white_text_on_a_band_is_kept():
    def band(canvas, number):
        canvas.rect(0, 690, 595, 30, fill=1)
        faint(canvas, "white", 60, 700, prose(2, 1))

    assert prose(2, 1) in document(draw([page_of([prose(1, 1)])], band)).text


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)


def test_the_words_of_a_scan_are_kept_even_under_a_stamp():
    def recognised(canvas, number):
        scan(canvas)
        for i in range(8):
            faint(canvas, "invisible", 60, 760 - 13 * i, prose(i, 1))

    text = document(draw([page_of(["RECEIVED BY THE RECORDS OFFICE OF THE CLINIC"])], recognised)).text
    assert all(prose(i, 1) in text for i in range(8))


def test_a_scanned_page_among_others_is_named(tmp_path):
    path = tmp_path / "mixed.pdf"
    sheets = [page_of(wrap(prose(1), 80)), [], page_of(wrap(prose(2), 80))]
    path.write_bytes(draw(sheets, lambda canvas, number: number == 2 and scan(canvas)))
    with pytest.warns(UserWarning, match=r"mixed\.pdf .* page 2\..*OCR"):
        assert nutgraf.read(path).metadata["scanned_pages"] == [2]
    assert next(nutgraf.batch(path, jobs=1))["scanned_pages"] == ["2"]


def test_a_menu_that_floats_over_every_page_is_left_out():
    menu = ["Abstract", "Introduction", "Results", "References"]
    sheets = [
        [*page, *((540, 500 - 12 * i, ROMAN, 10, entry) for i, entry in enumerate(menu))]
        for page in article(columns=1, leading=20)
    ]
    assert len(sheets) > 2
    found = document(draw(sheets))
    assert (found.title, found.abstract, found.text) == (TITLE, ABSTRACT, BODY_TEXT)


def test_a_notice_about_cookies_is_left_out_and_prose_about_them_is_not():
    lines = [*wrap(prose("story"), 90), "The site uses cookies, she said."]
    notice = page_of(["We use cookies to measure how the site is used.", "Accept all"], top=60)
    assert document(draw([page_of(lines) + notice])).text.split() == " ".join(lines).split()


def test_back_matter_under_an_abstract_is_not_part_of_it():
    parts = (("Abstract", BOLD), (ABSTRACT, ROMAN), (f"Data Availability: {prose('data', 2)}", ROMAN))
    assert document(draw(article(abstract=parts))).abstract == ABSTRACT
