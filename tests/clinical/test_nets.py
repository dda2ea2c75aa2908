"""What no rule accounts for still reaches the reader, and is never shown as settled."""

import pytest

TAKES = "Takes gabapentin 300 mg tds and ramipril 5 mg od."
LIST = "Meds:\ngabapentin 300 mg tds\nramipril 5 mg od"


def cases(text):
    return [line.replace("\\n", "\n") for line in text.strip().splitlines()]


def allergies(history):
    return [each.text for each in history.entries if each.kind == "allergy"]


@pytest.mark.parametrize(
    "case",
    cases(r"""
Given cefuroxime at induction. BP fell to 50, tryptase 80. => cefuroxime
Penicillin nearly killed him in 1990. => Penicillin
Cannot go near latex. => latex
If he has codeine his throat closes. => codeine
Advised re cefalexin allergy. => cefalexin
Alergy: codeine => codeine
Mother reports he came up in lumps with Calpol. => Calpol
Known to react badly with anaesthetic gases. => anaesthetic
Rash on day 3 of Quorvexa. => Quorvexa
Pyrazinamide not to be rechallenged. => Pyrazinamide
Took amoxicillin on Monday. Seen today. Temp 37. Allergic rash, so cefalexin. => amoxicillin
Not ordering simvastatin. Thighs ached. CK was not done. Entered as an intolerance. => simvastatin
Checked with wife, confirms codeine allergy. => codeine
"""),
)
def test_a_reaction_is_quoted_with_its_cause(case, digest):
    note, _, cause = case.partition(" => ")
    assert cause in " ".join(allergies(digest(note, words=1)))


@pytest.mark.parametrize(
    "note",
    cases(r"""
Continue ramipril. I have not arranged to see her again.
Start penicillin 500 mg qds.
Her brother is allergic to latex.
Start lamotrigine. Warned about rash.
Rash on both shins.
"""),
)
def test_what_raises_no_suspicion(note, digest):
    assert not allergies(digest(note))


@pytest.mark.parametrize(
    "note",
    cases(r"""
Ramipril is discontinued, and gabapentin with it.
Gabapentin 300 mg tds. Very drowsy. Daughter has taken the box away.
On gabapentin 300 mg tds. Falling. Hospital withdrew.
"""),
)
def test_no_list_answers_a_word_of_ending(note, digest, statuses):
    assert statuses(digest(TAKES, note, LIST))["gabapentin"] != "current"


@pytest.mark.parametrize(
    "note",
    cases(r"""
Wean gabapentin.
Reduce gabapentin by 100 mg a week.
He takes ramipril, aspirin and duloxetine.
Medicines we took away:\ngabapentin 300 mg tds
Deprescribed this admission:\n- gabapentin 300 mg tds
Meds:\nGabapentin 300 mg tds\n  Stop date: 10 Feb\nRamipril 5 mg od
Nerve tablets stopped, continue ramipril.
Gabatrex was stopped.
Gabapentin 300 mg tds (2019-2023).
He took gabapentin 300 mg tds for a year.
Previously tried:\n- Gabapentin 300 mg tds
He has come off all but the ramipril.
"""),
)
def test_a_drug_that_may_have_ended_is_not_current(note, digest, statuses):
    assert statuses(digest(TAKES, note, "Seen. Well."))["gabapentin"] != "current"


def test_only_a_fresh_list_answers_unclear_words(digest, statuses):
    unclear = "We said goodbye to gabapentin."
    assert statuses(digest(TAKES, unclear, LIST))["gabapentin"] == "current"
    assert statuses(digest(TAKES, unclear, LIST.replace("Meds", "Medications (imported)")))["gabapentin"] != "current"
    assert statuses(digest(TAKES, f"Stop ramipril. {unclear}", LIST))["gabapentin"] != "current"


@pytest.mark.parametrize(
    "note",
    cases(r"""
Stopped ramipril, gabapentin helping.
On ramipril and gabapentin. Dizzy, so it was stopped.
Continue gabapentin. Off to Spain.
"""),
)
def test_a_stop_is_bound_only_by_grammar(note, digest, statuses):
    assert statuses(digest(TAKES, note))["gabapentin"] != "stopped"


@pytest.mark.parametrize(
    ("note", "is_established"),
    [
        ("Her neighbour thinks it is lupus.", False),
        ("At this stage asthma remains unproven.", False),
        ("Sister, 44, recently treated for breast cancer.", False),
        ("He thought he was having a heart attack.", False),
        ("We talked about his diabetes.", True),
        ("Triple negative breast cancer, node negative.", True),
        ("I believe this is heart failure.", True),
        ("Her diabetes is not well controlled.", True),
    ],
)
def test_a_hedged_problem_is_not_established(note, is_established, digest, statuses):
    assert ("active" in statuses(digest(note), "problem").values()) == is_established


def test_a_line_of_prose_leaves_its_heading_behind(digest, statuses):
    history = digest(TAKES, "Hold ramipril.", "Allergies: nil. Ramipril restarted. Went home.\nImp: gout. Push fluids.")
    assert statuses(history)["ramipril"] == "current"
    assert allergies(history) == ["nil."]
    assert list(statuses(history, "problem")) == ["gout"]


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("May recommence ramipril this Monday.", "current"),
        ("May recommence ramipril 5 mg if the potassium settles.", "held"),
        ("May recommence ramipril.", "held"),
    ],
)
def test_leave_to_restart(note, status, digest, statuses):
    assert statuses(digest(TAKES, "Hold ramipril.", note))["ramipril"] == status


def test_a_doctor_is_no_drug(digest, statuses):
    assert list(statuses(digest("Per Dr. Quorvex, ramipril is discontinued."))) == ["ramipril"]


def test_what_follows_a_denial_is_no_allergy(digest):
    assert allergies(digest("Allergies: none recorded. Pen V 500 mg qds. Came for a check up.")) == ["none recorded."]


def test_a_filing_belongs_to_the_reaction_before_it(digest):
    entries = digest("Allergic to phenytoin. Start fexofenadine 180 mg. Allergy card issued.").entries
    assert {each.subject for each in entries if each.kind == "allergy"} == {"phenytoin"}


def test_a_hold_whose_end_was_foreseen_is_not_asserted(digest, statuses):
    assert statuses(digest(TAKES, "Hold ramipril.", "May go back on ramipril.", LIST))["ramipril"] == "unconfirmed"
    assert statuses(digest(TAKES, "Hold ramipril.", LIST))["ramipril"] == "held"


def test_a_class_is_in_doubt_once_an_unlisted_drug_stops(digest, statuses):
    assert statuses(digest("Quorvexa 50 mg prn. He is on opioids.", "Stop Quorvexa."))["opioid"] == "unconfirmed"


def test_a_dose_never_seen_before_is_no_stale_copy(digest):
    entries = digest(TAKES, "Increase ramipril to 7.5 mg.", "Meds: ramipril 10 mg, gabapentin").entries
    assert next(each.text for each in entries if each.subject == "ramipril") == "ramipril 10 mg"


def test_a_date_with_no_space_after_its_comma(digest):
    assert digest(text="JAN 12,2023 CLINIC\nGout.\n\nFEB 3,2024 CLINIC\nWell.").last_date == "2024-02-03"


@pytest.mark.parametrize(
    "note", ["Commenced: warfarin 5 mg. Apixaban is not suitable.", "Apixaban 5 mg bd would not be safe for her."]
)
def test_a_drug_that_is_turned_down_is_not_current(note, digest, statuses):
    assert statuses(digest(note)).get("apixaban") != "current"


def test_unknown_words_before_a_list_are_about_all_of_it(digest, statuses):
    assert statuses(digest(TAKES, "Hospital nixed aspirin, gabapentin, ramipril and senna."))["gabapentin"] != "current"


def test_a_sign_is_not_quoted_again_with_a_cause_that_is_shown(digest):
    note = "Seen today. Covered in hives. Chest clear. Allergic to carbimazole."
    assert allergies(digest(note)) == ["Covered in hives.", "Allergic to carbimazole."]


@pytest.mark.parametrize("note", ["Not a known case of gout.", "Father expired due to a haemorrhage."])
def test_what_is_not_the_patients_is_neither_problem_nor_event(note, digest):
    assert not [each for each in digest(note).entries if each.status in ("active", "history", "past")]


@pytest.mark.parametrize("first", ["not known.", "sulfa."])
def test_observations_are_no_allergies(first, digest):
    assert allergies(digest(f"Drug allergy: {first} Pulse 70, BP 120/80. ECG shows old changes.")) == [first]


def test_prose_after_allergies_keeps_only_a_substance_that_is_not_given(digest):
    note = "Allergies: unable to say. Codeine and morphine both upset her. Enema given. Senna 15 mg nocte."
    assert allergies(digest(note)) == ["unable to say.", "Codeine and morphine both upset her."]


@pytest.mark.parametrize("note", ["They queried the apixaban as he does not have angina.", "Immune to hepatitis B."])
def test_a_denial_holds_beside_a_drug(note, digest, statuses):
    assert "active" not in statuses(digest(note), "problem").values()


def test_a_reaction_that_names_its_cause_is_not_laid_on_the_drug_before(digest, statuses):
    assert statuses(digest(TAKES, "Continue ramipril. Developed hives after protamine."))["ramipril"] == "current"


def test_a_restart_ends_a_planned_hold(digest):
    entries = digest(TAKES, "Hold ramipril on the morning of surgery.", "Restarted ramipril.").entries
    assert "planned" not in [each.status for each in entries]


@pytest.mark.parametrize("rest", ["Zorvexa, Quorvexa and mango.", "It was long ago, she says. Trimethoprim."])
def test_a_line_of_allergies_may_go_on(rest, digest):
    assert rest.rpartition(" ")[2] in " ".join(allergies(digest(f"Allergies: sulfa. {rest}")))


def test_a_reaction_to_a_drug_that_is_not_named_puts_drugs_in_doubt(digest, statuses):
    found = statuses(digest("Start gabapentin 300 mg.", "This is an allergic reaction to the new tablets."))
    assert found["gabapentin"] == "unconfirmed"


@pytest.mark.parametrize(("allergen", "is_conflict"), [("Zorvexa", True), ("dust", False)])
def test_an_unlisted_allergen_may_be_a_drug(allergen, is_conflict, digest):
    assert digest(f"Allergies: {allergen}", "NKDA").entries[0].conflict == is_conflict
