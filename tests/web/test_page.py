"""Each flow of the page, in Chromium."""

import json

import openpyxl
import pytest
from playwright.sync_api import expect

import nutgraf
from nutgraf.evaluation.ratings import report

MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'
FILLER = "".join(f"Visitor {n} 😀 walked through the garden of the old hospital.\n\n" for n in range(60))
TEXT = f"{FILLER}Zolpidem caused dizziness in nine adults. Zolpidem was then withdrawn."


def file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def paste(page, text):
    page.get_by_label("Text to summarize").fill(text)
    page.get_by_role("button", name="Summarize").click()


def quotes(page, part="summary"):
    return page.locator(f"#{part} .quotes a > span:first-of-type")


def texts(summary):
    return [each.text for each in summary.sentences]


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


@pytest.fixture
def article(page, examples):
    page.set_input_files("#files", examples / "article.xml")
    document = nutgraf.read(examples / "article.xml")
    expect(page.locator("#title")).to_have_text(document.title)
    return document


def test_a_file_gives_summary_brief_and_keywords_beside_the_source(page, article):
    summary = nutgraf.summarize(article)
    expect(quotes(page)).to_have_text(texts(summary))
    expect(page.locator("#source mark")).to_have_text([article.text[s.start : s.end] for s in summary.sentences])
    expect(quotes(page, "brief")).to_have_text([s.text for part in nutgraf.brief(article).parts.values() for s in part])
    assert page.evaluate("[...source.querySelectorAll('[id]')].every((e) => getComputedStyle(e).display == 'inline')")
    expect(page.locator("#keywords a")).to_contain_text([each.text for each in nutgraf.keywords(article)])


def test_a_dropped_file_is_read(page):
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['Cats purr.'], 'cats.txt')); return d }"
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(quotes(page)).to_have_text(["Cats purr."])


@pytest.mark.parametrize("width", [1280, 390])
def test_a_click_scrolls_to_the_place(page, width):
    page.set_viewport_size({"width": width, "height": 720})
    paste(page, TEXT)
    page.get_by_label("Method").select_option("lead")
    expect(page.locator("#summary")).to_contain_text("lead")
    page.get_by_role("slider").press("End")
    last, place = quotes(page).last, page.locator("#source mark").last
    expect(place).to_have_text("Zolpidem was then withdrawn.")
    expect(place).not_to_be_in_viewport()
    last.click()
    expect(place).to_be_in_viewport()
    page.locator("#keywords a").first.click()
    expect(page.locator(".reached")).to_be_in_viewport()
    first = page.locator(".reached").get_attribute("id")
    page.locator("#keywords a").first.click()
    assert page.locator(".reached").get_attribute("id") != first
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_slider_and_the_question_do_not_read_the_file_again(page, article):
    paths = []
    page.on("request", lambda sent: paths.append(sent.url))
    page.get_by_role("slider").fill("200")
    expect(quotes(page)).to_have_text(texts(nutgraf.summarize(article, words=200)))
    page.get_by_role("slider").fill("40")
    page.get_by_label("Question").fill("Was dizziness common?")
    expect(quotes(page)).to_have_text(texts(nutgraf.summarize(article, words=40, query="Was dizziness common?")))
    page.locator("#keywords a").first.click()
    expect(page.locator("#source .reached")).to_be_in_viewport()
    expect(page.locator("#source mark")).to_have_count(quotes(page).count())
    assert paths
    assert all("/page/reading?" in path or path.endswith("/page/reading") for path in paths)


def test_two_methods_stand_side_by_side(page, article):
    page.get_by_label("Compare with").select_option("lead")
    expect(quotes(page, "second")).to_have_text(texts(nutgraf.summarize(article, method="lead")))
    expect(page.locator("#source mark.second")).to_have_count(quotes(page, "second").count())
    left, right = (page.locator(name).bounding_box() for name in ("#summary", "#second"))
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"]


def test_results_are_copied_and_downloaded(page, article):
    page.locator("#summary").get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == texts(nutgraf.summarize(article))
    page.locator("#keywords").get_by_text("Download").click()
    saved = download(page, page.get_by_role("button", name="JSON"))
    assert saved.suggested_filename == "keywords.json"
    assert json.loads(saved.path().read_bytes()) == nutgraf.keywords(article).to_dict()


def test_the_keyboard_alone_will_do(page):
    def tab_to(selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reached {selector}")

    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Control+Enter")
    expect(quotes(page).first).to_be_visible()
    tab_to("#words")
    page.keyboard.press("Home")
    expect(quotes(page)).to_have_text(texts(nutgraf.summarize(TEXT, words=10)))
    tab_to("#summary a")
    page.keyboard.press("Enter")
    expect(page.locator("#source mark.current")).to_be_in_viewport()


def test_several_files_give_a_table(page, tmp_path):
    table = "text,code\nApples grow on trees.,00123\n=Mangoes ripen late.,00045\n"
    page.set_input_files("#files", [file("z.txt", "Zebras run fast."), file("bad.pdf", "%PDF-"), file("t.csv", table)])
    rows = page.locator("#rows tbody tr:visible")
    expect(rows).to_contain_text(["Zebras", "bad.pdf", "Apples", "Mangoes"])
    expect(rows.nth(1)).to_contain_text("failed")
    page.get_by_role("button", name="Document", exact=True).click()
    expect(rows).to_contain_text(["bad.pdf", "Apples", "Mangoes", "Zebras"])
    page.get_by_role("button", name="Document").click()
    expect(rows.first).to_contain_text("Zebras")
    page.get_by_label("Search").fill("TREES apples")
    expect(rows).to_have_count(1)

    download(page, page.get_by_role("button", name="Download xlsx")).save_as(tmp_path / "saved.xlsx")
    header, *cells = openpyxl.load_workbook(tmp_path / "saved.xlsx").active.values
    assert [row[header.index("code")] for row in cells] == [None, None, "00123", "00045"]
    assert cells[0][header.index("summary")] == "Zebras run fast."

    rows.get_by_role("button").click()
    expect(quotes(page)).to_have_text(["Apples grow on trees."])
    page.go_back()
    page.get_by_role("button", name="Summarize as one").click()
    expect(page.locator("#title")).to_have_text("3 documents as one")


def test_a_patient_record_gives_the_history(page, examples):
    page.set_input_files("#files", examples / "ten-notes.txt")
    expect(page.locator("#digest")).to_contain_text("not a medical device")
    expect(page.locator("#digest")).to_contain_text("warfarin")
    page.locator('#digest a[href^="#"]').last.click()
    expect(page.locator("mark:has(.reached), mark.reached")).to_be_in_viewport()


def test_an_unreadable_file_is_named_and_a_column_can_be_chosen(page):
    page.set_input_files("#files", file("a.bin", "\0\1\2" * 50))
    expect(page.get_by_role("alert")).to_contain_text("a.bin is a binary file")
    page.set_input_files("#files", file("t.csv", "left,right\nCats purr all day.,Dogs bark all day.\n"))
    page.get_by_label("Text column").fill("right")
    page.get_by_role("button", name="Read again").click()
    expect(quotes(page)).to_have_text(["Dogs bark all day."])


def test_markup_stays_text_in_every_view(page):
    table = f'title,text,<img src=x>\n"{MARKUP}",Cats purr.,<img src=x>\n'.replace('"alert(1)"', "alert(1)")
    notes = f"Cats {MARKUP} purr. Allergic to {MARKUP} penicillin."
    page.set_input_files("#files", [file(f"{MARKUP}.txt", notes), file("t.csv", table)])
    expect(page.locator("#rows")).to_contain_text(f"{MARKUP}.txt")
    page.locator("#rows tbody button").last.click()
    expect(page.locator("#title")).to_contain_text("<script>alert(2)</script>")
    page.get_by_role("button", name="Table").click()
    page.get_by_role("button", name="Summarize as one").click()
    expect(page.locator("#source")).to_contain_text(notes)
    page.get_by_role("button", name="Patient history").click()
    expect(page.locator("#digest")).to_contain_text(MARKUP)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_blind_ratings_survive_a_kill(page, serving, tmp_path):
    def rate(lead, other):
        assert not any(name in page.content() for name in ("tfidf", ">lead", '"lead'))
        for summary in page.locator(".candidate").all():
            score = str(lead if "Hello" in summary.inner_text() else other)
            for radio in summary.get_by_role("radio", name=score).all():
                radio.check()
        page.get_by_role("button", name="Save and go on").click()

    def start(address):
        page.goto(address)
        page.get_by_label("Your name or code").fill("<i>Rater 1")
        page.keyboard.press("Enter")

    (tmp_path / "papers").mkdir()
    for name in ("insulin", "metformin"):
        (tmp_path / "papers" / f"{name}.txt").write_text(
            f"Hello to all. Daily {name} lowered glucose {MARKUP} in adults."
        )
    study = "--rate papers --method lead --method tfidf --sentences 1 --token a-token-for-the-tests"
    with serving(tmp_path, *study.split()) as first:
        start(first.address)
        expect(page.locator(".source")).to_contain_text(MARKUP)
        rate(lead=1, other=4)
        expect(page).to_have_title("Document 2 of 2 · Nutgraf")
    with serving(tmp_path, "--ratings", "ratings.db") as second:
        start(second.address)
        expect(page).to_have_title("Document 2 of 2 · Nutgraf")
        rate(lead=2, other=5)
        expect(page.locator("main")).to_contain_text("rated every document as <i>rater 1")
    means = report(tmp_path / "ratings.db").methods
    assert {method: scores["coverage"].mean for method, scores in means.items()} == {
        "tfidf": 4.5,
        "lead": 1.5,
    }


def test_a_scanned_page_is_named_in_the_table_and_beside_the_summary(page, half_scanned):
    page.set_input_files("#files", [file("a.pdf", "") | {"buffer": half_scanned}, file("b.txt", "Cats purr.")])
    expect(page.locator("#rows .note")).to_have_text("Pages not read, as they are pictures: 2")
    page.get_by_role("button", name="a.pdf").click()
    expect(page.locator("#summary .note")).to_contain_text("on page 2.")
