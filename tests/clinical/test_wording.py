"""Ways of writing that were once misread, a kind to a test."""

import pytest

TAKING = "Takes gabapentin 300 mg tds and ramipril 5 mg od."


def texts(history, kind, *statuses):
    return [each.text for each in history.entries if each.kind == kind and (not statuses or each.status in statuses)]


@pytest.mark.parametrize(
    "note",
    [
        "Nephrologist discontinued gabapentin for drowsiness.",
        "The pain team saw her in May and had her stop gabapentin.",
        "Weaned fully off gabapentin by Easter.",
        "He was weaned from gabapentin.",
        "She took her final gabapentin on Sunday.",
        "Gabapentin and Quorvexa ended with the radiotherapy.",
        "Advised that this is down to gabapentin and to take no more.",
        "Dr. Okonjo stopped gabapentin.",
        "Gabapentin, codeine and the patches were all withdrawn.",
        "She stopped codeine, then gabapentin.",
        "Codeine was stopped, as was gabapentin.",
        "Stop gabapentin when this box runs out.",
        "Kindly take gabapentin off his repeat.",
        "Gabapentin was exchanged for duloxetine.",
        "He had his last gabapentin in June.",
        "Gabapentin has been tailed off.",
        "Old meds: gabapentin 300 mg tds",
        "Medications (stopped 3/2024): gabapentin 300 mg tds",
        "Medications previously tried:\n- gabapentin 300 mg tds",
        "Gabapentin weaned to zero.",
        "Gabapentin is no help, so told to leave it off.",
        "Pregabalin in lieu of gabapentin.",
        "Removed from the repeat list:\n- gabapentin",
    ],
)
def test_a_stop(note, digest, statuses):
    found = statuses(digest(TAKING, note))
    assert (found["gabapentin"], found["ramipril"]) == ("stopped", "current")


@pytest.mark.parametrize(
    "note",
    [
        "Her neurologist increased gabapentin to 600 mg tds.",
        "On no account stop gabapentin.",
        "Omit gabapentin on the morning of the endoscopy.",
        "Gabapentin goes up to 600 mg.",
        "Against all expectation he continues gabapentin.",
        "He remains on gabapentin. He disliked the Quorvexa and I have cancelled it.",
        "Might trial off gabapentin next year.",
        "The anaesthetist will want gabapentin withheld the day before surgery.",
        "T. gabapentin 300 1-1-1. Ankles swollen -> amlodipine stopped.",
        "Continue gabapentin until at least age 60.",
        "Gabapentin capsules stopped, changed to liquid gabapentin 250 mg.",
        "Neuropathy, quiet: gabapentin.",
        "Continue gabapentin; expect to stop it in the autumn.",
        "He asked about stopping gabapentin and was advised not to.",
        "Stopped:\n- codeine\nGabapentin 300 mg tds is unchanged.",
    ],
)
def test_no_stop(note, digest, statuses):
    assert statuses(digest(TAKING, note))["gabapentin"] == "current"


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("Ramipril will not be restarted.", "stopped"),
        ("Start losartan 50 mg in place of ramipril.", "stopped"),
        ("Ramipril will not be restarted until the potassium is back.", "held"),
        ("Happy for ramipril to go back in at 2.5 mg.", "current"),
        ("She will take up ramipril again.", "current"),
        ("Ramipril may be resumed from today.", "current"),
        ("Remains off ramipril.", "held"),
    ],
)
def test_what_follows_a_hold(note, status, digest, statuses):
    assert statuses(digest(TAKING, "Hold ramipril.", note))["ramipril"] == status


def test_a_class_that_is_stopped_spares_the_member_that_goes_on(digest, statuses):
    first = "Takes bumetanide 1 mg od and spironolactone 25 mg od."
    found = statuses(digest(first, "Stop the diuretic. Continue spironolactone."))
    assert found == {"bumetanide": "stopped", "spironolactone": "current"}


def test_what_is_substituted_is_started(digest, statuses):
    found = statuses(digest(TAKING, "Stop gabapentin; substitute duloxetine 30 mg od."))
    assert (found["gabapentin"], found["duloxetine"]) == ("stopped", "current")


@pytest.mark.parametrize("heading", ["Reconciled medications:", "Meds (per pharmacy, 3/2024):", "Confirmed taking:"])
def test_any_heading_of_a_drug_list(heading, digest, statuses):
    found = statuses(digest(TAKING, f"{heading}\n- ramipril\n- aspirin"))
    assert found == {"gabapentin": "unconfirmed", "ramipril": "current", "aspirin": "current"}


@pytest.mark.parametrize("note", ["Apply Quorvexa cream twice daily.", "Takes aspirin, ramipril and Quorvexa."])
def test_a_brand_is_known_by_its_form_or_its_company(note, digest, statuses):
    assert statuses(digest(note))["quorvexa"] == "current"


def test_a_dose_needs_no_unit(digest):
    history = digest("Meds: ramipril 5, aspirin 81", "Continue aspirin and ramipril.")
    assert texts(history, "medication", "current") == ["ramipril 5", "aspirin 81"]


@pytest.mark.parametrize(
    ("note", "allergen"),
    [
        ("Patch testing was positive for lanolin.", "lanolin"),
        ("Blotchy rash in his second week of allopurinol. Told to stop it.", "allopurinol"),
        ("Came for Ferinject. Early in the infusion she developed hives.", "Ferinject"),
        ("The myalgia settled after stopping simvastatin.", "simvastatin"),
        ("Previous statin myopathy.", "statin"),
        ("Could not stomach metformin.", "metformin"),
        ("She says that Quorvexa caused wheeze and facial swelling.", "Quorvexa"),
        ("Gave up simvastatin in June. Legs ached. Recorded as intolerance.", "simvastatin"),
        ("Dermatitis where she had put the Bactroban.", "Bactroban"),
    ],
)
def test_a_reaction_is_quoted_with_its_cause(note, allergen, digest):
    assert any(allergen in each for each in texts(digest(note), "allergy"))


@pytest.mark.parametrize(
    "note",
    [
        "Patch tests were negative.",
        "I do not believe that this is gout.",
        "His wife asked about dementia.",
        "Missed doses could bring on a stroke.",
        "Her husband's dementia is worse.",
        "Melanoma in a paternal uncle.",
        "Two sisters with lupus.",
        "Workup for myeloma was unrevealing.",
        "Never diagnosed with asthma.",
        "It may cause pancreatitis.",
        "I wondered about sarcoidosis.",
        "There was nothing in the history to suggest epilepsy.",
        "Digoxin made no difference.",
        "HIV neg.",
        "Older brother w/ epilepsy.",
        "Husband is tired, he has dementia.",
        "Flu shot today.",
        "The renal lesion is indeterminate.",
        "Cellulitis, sepsis and AKI have now resolved.",
        "Northside Liver Disease Center\nPOST-TRANSPLANT CLINIC",
        "Referred by her dentist.",
        "MRSA screen negative so no isolation.",
    ],
)
def test_nothing_is_established(note, digest):
    assert {each.status for each in digest(note).entries} <= {"uncertain", "resolved", "mentioned"}


def test_a_problem_keeps_its_qualifiers_and_loses_its_number(digest):
    history = digest("Dx: Colon cancer, stage III, KRAS negative, gout", "Findings today: 1. Well. 2. Mild dysphagia.")
    assert texts(history, "problem") == ["Colon cancer, stage III, KRAS negative", "gout", "Mild dysphagia."]


@pytest.mark.parametrize("note", ["Found to have pica.", "Newly diagnosed pica.", "Meets criteria for pica."])
def test_a_problem_on_no_list_is_known_by_its_introduction(note, digest):
    assert texts(digest(note), "problem", "active") == ["pica."]


@pytest.mark.parametrize(
    "note",
    [
        "Allergy status on the pharmacy system: NKDA.",
        "Allergies: none recorded in the notes I have. Her son is driving up from the coast tonight.",
    ],
)
def test_a_wordy_denial_is_no_allergy(note, digest):
    assert [each.status for each in digest(note).entries] == ["none known"]


def test_a_rash_is_laid_at_one_door(digest):
    history = digest("Widespread rash. Allopurinol is the likely cause, so stop it. Hold ramipril for a week.")
    assert {each.subject for each in history.entries if each.kind == "allergy"} == {"allopurinol"}


def test_what_cleared_is_not_the_illness_named_later(digest, statuses):
    history = digest("Has epilepsy.", "The cough cleared and had nothing to do with her epilepsy.")
    assert statuses(history, "problem")["epilepsy"] == "active"


@pytest.mark.parametrize(
    "note",
    [
        "Tried for migraine: gabapentin",
        "He denies that he takes gabapentin.",
        "Her tablets are ramipril and aspirin.",
    ],
)
def test_a_doubt(note, digest, statuses):
    assert statuses(digest(TAKING, note))["gabapentin"] == "unconfirmed"


def test_a_copied_list_does_not_settle_a_doubt(digest, statuses):
    history = digest(TAKING, "He threw the gabapentin away.", "Meds: gabapentin, ramipril")
    assert statuses(history) == {"gabapentin": "unconfirmed", "ramipril": "current"}


def test_a_prescription_in_indian_style(digest):
    lines = ["Tab. Quorvexa 40 1-0-0", "T. metformin 500 1-0-1"]
    history = digest("\n".join(["Imp: gout", "Explained", "Rx", *lines, "Colchicine only if it flares."]))
    assert texts(history, "medication", "current") == lines
    assert texts(history, "problem", "active") == ["gout"]


def test_hay_fever_is_no_allergy_to_its_remedy(digest):
    assert not texts(digest("Seasonal allergies: takes cetirizine."), "allergy")


def test_a_long_list_of_problems_is_read(digest):
    assert len(texts(digest("Has asthma" + ", longstanding hypothyroidism" * 30 + " and gout."), "problem")) == 3


def test_a_ban_for_life_is_an_alert(digest):
    assert texts(digest("No haloperidol under any circumstances."), "alert")


def test_a_short_year_under_a_letterhead_brings_no_warning(digest):
    assert not digest(text="Chest clinic\n\n14/02/23 OPD\nAsthma.\n\n15/03/23 OPD\nWell.").warnings


def test_a_repeat_is_of_the_test_before_it(digest):
    first = "CT showed a small effusion; repeat in six weeks."
    assert texts(digest(first), "follow-up")
    assert not texts(digest(first, "CT was reassuring."), "follow-up")
