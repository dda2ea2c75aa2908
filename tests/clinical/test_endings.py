"""A drug that is taken is not called stopped or held, and a label stands on words that support it."""

import pytest

from nutgraf.render.history import text

TAKING = "Takes baclofen 10 mg tds and ramipril 5 mg od."


@pytest.mark.parametrize(
    "note",
    [
        "Restart on discharge: ramipril, baclofen.",
        "Recommence before the weekend: ramipril and baclofen.",
        "Please resume the following:\n- ramipril\n- baclofen 10 mg tds",
        "Fine to start baclofen back up.",
        "We added baclofen back in.",
        "Put baclofen back on the chart.",
        "She has gone back to baclofen.",
        "He is on baclofen again.",
        "Baclofen is no longer on hold.",
        "Baclofen may go back in at 5 mg.",
    ],
)
def test_a_restart_undoes_a_hold(note, digest, statuses):
    assert statuses(digest(TAKING, "Hold baclofen.", note))["baclofen"] == "current"


@pytest.mark.parametrize(
    "note",
    [
        "Resume: ramipril, but not baclofen.",
        "Resume:\n- ramipril\n- baclofen once she is awake",
        "Resume:\n- ramipril\n- baclofen in 3 weeks",
        "Resume when alert: baclofen.",
        "Do not restart: baclofen, ramipril.",
        "Resume: ramipril. Baclofen 10 mg was the likely cause.",
        "She started baclofen back in April.",
        "His wife has taken the baclofen back.",
        "I won't put baclofen back on.",
        "Went back to the baclofen clinic to return the pump.",
        "Resume all medications.",
    ],
)
def test_what_only_looks_like_a_restart(note, digest, statuses):
    assert statuses(digest(TAKING, "Hold baclofen.", note))["baclofen"] != "current"


@pytest.mark.parametrize(
    "note",
    [
        "She is to hold baclofen for three days before her gastroscopy.",
        "Withhold baclofen for 24 hours prior to the biopsy.",
        "Baclofen will be paused around the knee replacement.",
        "Omit baclofen on dialysis days.",
        "Baclofen increased, with sertraline withdrawn.",
        "Baclofen switched to bedtime.",
        "Continue baclofen, two more weeks to go.",
    ],
)
def test_it_is_still_current(note, digest, statuses):
    assert statuses(digest(TAKING, note))["baclofen"] == "current"


@pytest.mark.parametrize(
    "note",
    [
        "Keen to stop drinking, baclofen sent to pharmacy.",
        "Discontinue telemetry, baclofen 10 mg tds.",
        "Baclofen wears off by teatime.",
        "Avoid NSAIDs, baclofen for spasm.",
        "Baclofen 10 mg discontinued; now on 20 mg.",
        "Continue baclofen, ramipril and aspirin were stopped.",
        "Baclofen was discontinued on paper but he is still taking it.",
        "Was off baclofen for a week on holiday.",
        "Sick day advice: stop baclofen.",
        "Should we stop the baclofen?",
        "Stop the lunchtime baclofen.",
        "Hold baclofen at 10 mg.",
        "Baclofen titration completed.",
        "Baclofen wean abandoned.",
        "Baclofen was cancelled by mistake.",
        "Did not take baclofen this morning.",
        "Do not take baclofen with alcohol.",
        "Stopping baclofen quickly can cause fits.",
        "Stopped ramipril and baclofen is working.",
        "Spasms eased by baclofen and codeine was stopped.",
        "On baclofen her jerks stopped.",
        "Takes baclofen 10 mg tds. Ex-smoker, stopped in 2009.",
        "Takes baclofen 10 mg tds. He disliked his Ferrograd and gave up.",
    ],
)
def test_an_ending_of_something_else_does_not_stop_it(note, digest, statuses):
    assert statuses(digest(TAKING, note))["baclofen"] in ("current", "unconfirmed")


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("Stop smoking and baclofen.", "stopped"),
        ("Stop her muscle tablet, baclofen.", "stopped"),
        ("Hold baclofen for two days before surgery, starting today.", "held"),
        ("Stop fluids, baclofen 10 mg and ramipril 5 mg.", "unconfirmed"),
        ("Baclofen is to stay off.", "stopped"),
    ],
)
def test_a_real_ending_stands(note, status, digest, statuses):
    assert statuses(digest(TAKING, note))["baclofen"] == status


@pytest.mark.parametrize(
    "notes",
    [
        ("Baclofen stopped.", "Increase baclofen to 20 mg tds."),
        ("Hold baclofen.", "Continue baclofen.", "Doing well on baclofen."),
        ("Stop baclofen, and restart baclofen in two weeks.", "Meds: baclofen 10 mg tds, ramipril 5 mg od"),
    ],
)
def test_more_than_a_copy_leaves_the_ending_in_doubt(notes, digest):
    lead = next(each for each in digest(TAKING, *notes).entries if each.subject == "baclofen")
    assert (lead.status, lead.conflict) == ("unconfirmed", True)


def test_a_class_is_stopped_only_by_its_own_route(digest, statuses):
    found = statuses(digest("Takes prednisolone 5 mg od and Advair 250 bd.", "Stop the inhaled steroid."))
    assert found == {"prednisolone": "current", "fluticasone-salmeterol": "stopped"}
    assert statuses(digest("Takes prednisolone 5 mg od.", "Stop nasal steroids."))["prednisolone"] == "unconfirmed"


def test_a_class_stop_spares_what_was_never_taken(digest, statuses):
    found = statuses(digest("Takes morphine 10 mg bd. Codeine was no use to her sister.", "She is off opioids."))
    assert found["morphine"] == "stopped"
    assert found.get("codeine") != "stopped"


def test_one_of_a_class_is_not_all_of_it(digest, statuses):
    found = statuses(digest("Uses salbutamol prn and Clenil 100 mcg bd.", "Stop the brown inhaler."))
    assert found == {"salbutamol": "unconfirmed", "beclometasone": "unconfirmed"}


def test_a_finished_course_does_not_end_prophylaxis(digest, statuses):
    found = statuses(digest("Takes azithromycin 250 mg daily as prophylaxis.", "Finished antibiotics."))
    assert found["azithromycin"] == "unconfirmed"


@pytest.mark.parametrize("note", ["Feels fine, baclofen done.", "Leftover baclofen handed in."])
def test_agreement_with_a_stop_is_no_conflict(note, digest):
    assert not any(each.conflict for each in digest(TAKING, "Stop baclofen.", note).entries)


@pytest.mark.parametrize(
    "note",
    [
        "Uses Zolbexa enemas nightly. Bowels are better. She can leave off the enemas.",
        "Also taking Zolbexa 5 mg from a friend; advised to leave it.",
        "Uses Zolbexa 5 mg daily, which I have asked him to forgo.",
        "On Zolbexa 5 mg, but will do without.",
        "Takes Zolbexa 5 mg. Told her that has to go.",
        "Taking Zolbexa 5 mg from a market stall, warned against.",
        "Takes Zolbexa 5 mg. Suggested paracetamol instead.",
        "Should she relapse she may need Zolbexa 5 mg.",
    ],
)
def test_not_current_from_its_first_note(note, digest, statuses):
    assert statuses(digest(note))["zolbexa"] != "current"


def test_advice_on_how_to_take_it_leaves_it_current(digest, statuses):
    assert statuses(digest("Start baclofen 5 mg; told to take it at night.")) == {"baclofen": "current"}


def test_a_stop_is_quoted_with_its_heading(digest):
    stop = next(each for each in digest(TAKING, "Do not take: baclofen").entries if each.status == "stopped")
    assert stop.text == "Do not take: baclofen"


def test_drugs_that_share_a_quotation_are_each_named(digest):
    shown = text(digest("Baclofen and ramipril were held and both were resumed."))
    assert "current baclofen: " in shown
    assert "current ramipril: " in shown


def test_a_stronger_form_of_a_drug_does_not_stop_it(digest, statuses):
    found = statuses(digest("Carries an EpiPen Jr.", "I have replaced the EpiPen Jr with the 300 microgram EpiPen."))
    assert found["epinephrine"] != "stopped"


@pytest.mark.parametrize("note", ["Continue TLD and ramipril.", "Continue ramipril 5 mg, Zolbexa, aspirin."])
def test_an_unlisted_drug_among_those_continued(note, digest, statuses):
    found = statuses(digest(note))
    assert found.get("tld", found.get("zolbexa")) == "current"


def test_a_remark_after_a_list_is_not_on_it(digest, statuses):
    assert statuses(digest("Meds: ramipril 5 mg od. Explained what warfarin would involve."))["warfarin"] != "current"


@pytest.mark.parametrize(
    "note",
    [
        "Plan: FBC, HbA1c, HIV.",
        "Send HIV.",
        "Dx: his third this winter.",
        "A/P: Keen to cut down.",
        "There is little to support ADHD.",
        "The original disease can come back.",
    ],
)
def test_no_problem(note, digest, statuses):
    assert not {"active", "history"} & set(statuses(digest(note), "problem").values())


@pytest.mark.parametrize("note", ["CXR: TB.", "DEXA: osteoporosis.", "ECG sent on: atrial fibrillation."])
def test_what_a_test_finds_is_a_problem(note, digest):
    assert any(each.kind == "problem" and each.status == "active" for each in digest(note).entries)


@pytest.mark.parametrize(
    "note",
    [
        "Start dapagliflozin 10 mg, sick day rules given.",
        "Start lamotrigine 25 mg. Rash warning given.",
        "Start sertraline 50 mg, side effects discussed.",
        "Blister pack: ramipril 5 mg, aspirin 75 mg.",
        "Lorazepam 1 mg under the tongue as needed.",
    ],
)
def test_no_reaction(note, digest, statuses):
    assert not statuses(digest(note), "allergy")


@pytest.mark.parametrize(
    "note",
    [
        "Her son tells us that his mother came out in hives with cefalexin.",
        "Dad says his daughter is allergic to cefalexin.",
        "His wife adds that her husband had an allergic reaction to cefalexin.",
    ],
)
def test_an_allergy_that_a_relative_relays(note, digest, statuses):
    assert statuses(digest(note), "allergy") == {"cefalexin": "active"}


def test_a_siblings_allergy_is_not_established(digest, statuses):
    assert "active" not in statuses(digest("Younger brother allergic to penicillin."), "allergy").values()


def test_a_restart_may_name_its_drug_by_a_pronoun(digest, statuses):
    told = "Stopped baclofen for a month, the spasms returned, and he has {}been on it again since."
    assert statuses(digest(TAKING, told.format("")))["baclofen"] == "current"
    assert statuses(digest(TAKING, told.format("not ")))["baclofen"] == "stopped"


def test_a_drug_to_take_is_not_stopped_by_the_heading_of_its_line(digest, statuses):
    found = statuses(digest(TAKING, "Stopped: baclofen, take ordinary ramipril."))
    assert (found["baclofen"], found["ramipril"]) == ("stopped", "current")


def test_a_queried_diagnosis_is_not_established(digest):
    found = digest(TAKING, "Epilepsy was queried in his teens.").entries
    assert not [each for each in found if each.kind == "problem" and each.status in ("active", "history")]
