from dataclasses import replace
from pathlib import Path

import pytest

import nutgraf
from nutgraf.summarizers.learned import leaning, readability

NOTES = Path(__file__).parents[2] / "examples" / "ten-notes.txt"
NEWS = (
    "A ferry ran aground near the harbour on Tuesday, the coast guard said. Nobody was hurt. "
    "The captain, who has sailed the route for years, blamed thick fog. He said that the radar had failed. "
    "Tugs will try to free the ship at high tide. The company has offered refunds to its passengers."
)


@pytest.fixture(params=["headings", "bare", "lower case"])
def study(request, article):
    return {"headings": article, "bare": article.text, "lower case": article.text.lower()}[request.param]


def test_a_study_gives_its_aim_design_result_and_conclusion(study):
    summary = nutgraf.summarize(study, words=130)
    assert {"aim", "methods", "results", "conclusion"} <= {sentence.role for sentence in summary.sentences}
    assert "1.3 to 2.9" in summary.text


@pytest.mark.parametrize("words", [30, 100, 200, 350])
def test_nothing_dangles_and_nothing_is_clutter(study, words):
    summary = nutgraf.summarize(study, words=words)
    for unwanted in ("ethics", "table 1", "70%", "[1]"):
        assert unwanted not in summary.text.lower()
    every = [sentence.start for sentence in nutgraf.sentences(study)]
    chosen = {every.index(sentence.start): sentence.text.lower() for sentence in summary.sentences}
    assert all(n - 1 in chosen for n, text in chosen.items() if text.startswith(("however", "they", "this effect")))


def test_a_claim_is_not_made_twice(article):
    again = " In adults on haemodialysis velmarin improved sleep and reduced night cramps, with more dizziness."
    summary = nutgraf.summarize(article.text + again, words=200)
    assert sum("more dizziness" in sentence.text for sentence in summary.sentences) == 1


def test_brief(study):
    brief = nutgraf.brief(study)
    said = {part: " ".join(s.text for s in sentences).lower() for part, sentences in brief.parts.items()}
    assert said["aim"].startswith("the aim of this trial")
    assert "random" in said["design"]
    assert "3.2 night cramps" in said["result"]
    assert "velmarin reduced night cramps" in said["conclusion"]


def test_brief_of_an_abstract(article):
    brief = nutgraf.brief(article.abstract)
    assert [part[0].text.split()[1] for part in brief.parts.values()] == ["tested", "a", "12", "reduced"]


@pytest.mark.parametrize("text", [NEWS, "", "Die Studie untersuchte die Wirkung von Aspirin auf das Fieber."])
def test_what_is_no_english_study_has_no_brief(text):
    assert not any(nutgraf.brief(text).parts.values())


def test_a_news_story_keeps_its_lead():
    assert nutgraf.summarize(NEWS, sentences=1).text.startswith("A ferry ran aground")


def test_a_dateline_does_not_displace_the_lead():
    more = (
        " Engineers checked the hull on Wednesday and found two small cracks below the waterline of the old ship." * 3
    )
    story = "Tuesday, March 4, 2025\n\nBy a staff reporter\n\n" + NEWS + more
    assert nutgraf.summarize(story, words=40).text.startswith("A ferry ran aground")
    assert len(nutgraf.summarize(story, sentences=8).sentences) == 8


def test_a_file_name_is_text_and_says_so():
    assert "nutgraf.read" in nutgraf.summarize("paper.pdf").note


def test_other_languages_fall_back_and_say_so():
    summary = nutgraf.summarize("Die Studie untersuchte die Wirkung von Aspirin. Die Wirkung war gering.")
    assert summary.method == "textrank"
    assert "English" in summary.note
    assert nutgraf.summarize(summary.text, method="auto-50-lead", language="de").method == "textrank-50-lead"


@pytest.mark.parametrize("method", ["auto", "lexrank"])
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Did potassium change?", "potassium"),
        ("Was it safe?", "adverse"),
        ("Is it common in chronic kidney disease?", "CKD"),
    ],
)
def test_a_question_focuses_the_summary(article, method, query, answer):
    assert answer in nutgraf.summarize(article, sentences=1, query=query, method=method).text


def test_a_question_that_the_text_never_touches_says_so(article):
    summary = nutgraf.summarize(article, query="zqxj")
    assert summary == replace(nutgraf.summarize(article), note=summary.note)
    assert "question" in summary.note


@pytest.mark.parametrize("words", [None, 3, 40, 250])
def test_dated_notes_never_give_a_stopped_drug_as_current(words):
    for record in (NOTES.read_text(), nutgraf.read(NOTES)):
        summary = nutgraf.summarize(record, words=words)
        assert summary.sentences and all(sentence.date in summary.text for sentence in summary.sentences)
        assert "takes warfarin" not in summary.text
        assert len(summary.text.split()) <= (words or 200)
    assert "history" in nutgraf.summarize(record, method="textrank").note


@pytest.mark.parametrize(
    ("opening", "leans"),
    [
        ("however, pain rose.", True),
        ("he left.", True),
        ("these results suggest harm.", True),
        ("for this purpose, we drew blood.", True),
        ("the rate, however, fell.", True),
        ("it fell by half.", True),
        ("toward this end, a crossover study was done.", True),
        ("both children recovered.", True),
        ("To test this, we drew blood.", True),
        ("Of these, 12 were lost.", True),
        ("Two of them recovered.", True),
        ("Interestingly, the same site was silent.", True),
        ("The changes indicate a faster turnover.", True),
        ("Neither diet lowered both lipids, however.", True),
        ("Considering the above, we ran a trial.", True),
        ("The changes in weight were small.", False),
        ("The first was to teach words.", True),
        ("It may be concluded that aspirin helps.", False),
        ("Importantly, aspirin helped.", False),
        ("this randomised trial tested aspirin.", False),
        ("it is unknown whether aspirin helps.", False),
        ("in contrast to placebo, aspirin helped.", False),
        ("her-2 was measured.", False),
        ("second-line therapy failed.", False),
        ("taken together, these results show harm.", False),
    ],
)
def test_openers(opening, leans):
    assert leaning.leans(opening) == leans


@pytest.mark.parametrize(
    ("sentence", "is_clutter"),
    [
        ("all patients gave written informed consent.", True),
        ("the trial was funded by a charity.", True),
        ("figure 2 shows the flow.", True),
        ("scores are summarized in table 3.", True),
        ("lee et al. found the same.", True),
        ("a p value below 0.05 was considered statistically significant.", True),
        ("for the effect of sex, see supplement 1.", True),
        ("sixty mutations are known (cosmic,).", True),
        ("the fall was statistically significant (see table 2).", False),
        ("video improved recall of informed consent.", False),
        ("pain fell by half (table 2).", False),
        ("disease was stable in 12 patients.", False),
    ],
)
def test_clutter(sentence, is_clutter):
    assert readability.is_clutter(sentence) == is_clutter
