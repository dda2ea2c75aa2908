import pytest


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Start co-trimoxazole 480 mg daily.", "unconfirmed"),
        ("Start co-trimoxazole 960 mg bd.", "unconfirmed"),
        ("Another UTI. Start co-trimoxazole 480 mg nocte.", "unconfirmed"),
        ("Prophylaxis: aciclovir 400 mg bd, co-trimoxazole 480 mg daily.", "current"),
        ("Cellulitis. Start co-trimoxazole 960 mg twice daily.", "course"),
        ("Cellulitis. Enoxaparin prophylaxis, co-trimoxazole 960 mg bd.", "course"),
        ("Start co-trimoxazole 480 mg daily for 7 days.", "course"),
    ],
)
def test_silence_alone_does_not_finish_an_antibiotic(note, expected, digest, statuses):
    assert statuses(digest(note, "Well.", "Well.", "Well."))["co-trimoxazole"] == expected


@pytest.mark.parametrize(
    ("note", "drug", "expected"),
    [
        ("Opioid rotation from morphine to oxycodone 10 mg bd.", "morphine", "stopped"),
        ("Her back is bearable on morphine, which she should continue.", "morphine", "current"),
        ("Start bortezomib weekly.", "bortezomib", "current"),
        ("Donor was CMV positive, valganciclovir 450 mg od.", "valganciclovir", "current"),
    ],
)
def test_drug(note, drug, expected, digest, statuses):
    assert statuses(digest("Takes morphine 30 mg bd.", note))[drug] == expected


@pytest.mark.parametrize("name", ["Opioid rotation", "Planned migration"])
def test_a_switch_is_no_side_effect(name, digest, statuses):
    assert not statuses(digest(f"{name} from morphine to oxycodone."), "allergy")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Biopsy of the back lesion excludes melanoma.", {"melanoma": "ruled out"}),
        ("CT ruled out appendicitis.", {"appendicitis": "ruled out"}),
        ("His brother, a potential donor, has hepatitis B.", {}),
        ("Post-operative hypoparathyroidism: start alfacalcidol 500 ng daily.", {"hypoparathyroidism": "active"}),
        ("Postural hypotension confirmed.", {"postural hypotension": "active"}),
    ],
)
def test_problem(note, expected, digest, statuses):
    assert statuses(digest(note), "problem") == expected


@pytest.mark.parametrize(("note", "is_open"), [("Total thyroidectomy done.", False), ("Awaiting thyroidectomy.", True)])
def test_an_operation_closes_its_referral(note, is_open, digest, statuses):
    assert bool(statuses(digest("Referred for thyroidectomy.", note), "follow-up")) == is_open


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Study drug permanently discontinued.", "unconfirmed"),
        ("Treatment was stopped in May.", "unconfirmed"),
        ("Finished 9 months of INH/B6.", "unconfirmed"),
        ("INH stopped, start aspirin.", "unconfirmed"),
        ("Do not stop INH.", "current"),
        ("CPAP stopped.", "current"),
        ("Urine drug screen completed.", "current"),
        ("Ran out of isoniazid.", "stopped"),
        ("Ran out of isoniazid, never refilled.", "stopped"),
        ("Ran out of isoniazid for a week, refilled today.", "current"),
        ("Ct isoniazid.", "current"),
        ("She asked about stopping isoniazid; advised against.", "current"),
        ("Mom stopped her own isoniazid.", "current"),
        ("Mom says she stopped her own isoniazid.", "stopped"),
    ],
)
def test_what_ends_a_drug(note, expected, digest, statuses):
    assert statuses(digest("Start isoniazid 300 mg daily.", note))["isoniazid"] == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("She may go back on methotrexate at 10 mg weekly.", "unconfirmed"),
        ("She may now resume methotrexate.", "current"),
        ("She may restart methotrexate at some point.", "held"),
        ("If ALT settles she may go back on methotrexate at 10 mg weekly.", "held"),
    ],
)
def test_leave_to_restart(note, expected, digest, statuses):
    assert statuses(digest("Hold methotrexate.", note))["methotrexate"] == expected


@pytest.mark.parametrize("directions", ["Chew 1 tablet nightly", "Inhale 2 puffs daily", "Dissolve 1 tablet daily"])
def test_directions_are_no_drug(directions, digest, statuses):
    history = digest(f"Medications:\nmontelukast 5 mg chewable  {directions}", "Stop montelukast.")
    assert statuses(history) == {"montelukast": "stopped"}


@pytest.mark.parametrize(
    ("note", "kind", "expected"),
    [
        ("Allergies: latex. C. diff negative.", "allergy", ["latex."]),
        ("Rash on lamotrigine. Added to allergy list.", "allergy", ["Rash on lamotrigine. Added to allergy list."]),
        ("A/P: Euvolemic. Seizure free. DNR.", "problem", []),
        ("Vitamin B12 deficiency: cyanocobalamin 1000 mcg monthly.", "problem", ["Vitamin B12 deficiency"]),
        ("DSA pending. Refill requested.", "follow-up", ["DSA pending."]),
        ("Swallow evaluation requested.", "follow-up", ["Swallow evaluation requested."]),
    ],
)
def test_quoted(note, kind, expected, digest):
    assert [each.text for each in digest(note).entries if each.kind == kind] == expected


def test_leave_to_restart_is_confirmed_by_a_later_note(digest, statuses):
    history = digest("Hold methotrexate.", "She may go back on methotrexate at 10 mg weekly.", "Well on methotrexate.")
    assert statuses(history) == {"methotrexate": "current"}


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        (["I have asked her not to take any more tacrolimus or prednisone."], ("stopped", "stopped")),
        (["Do not take any more prednisone than prescribed."], ("current", "current")),
        (["Tacrolimus has lost its effect and we have moved her on to sirolimus 2 mg daily."], ("stopped", "current")),
        (["Tacrolimus down to 2 mg BID."], ("current", "current")),
        (["Prednisone escalated to 20 mg daily."], ("current", "current")),
        (["Stop prednisone.", "Pain recurred so she went back on prednisone 5 mg."], ("current", "current")),
        (["She continues tacrolimus and we have moved her on to sirolimus 2 mg daily."], ("current", "current")),
        (["Stop pred."], ("current", "stopped")),
        (["Stop tac/pred."], ("stopped", "stopped")),
    ],
)
def test_two_drugs_are_followed(notes, expected, digest, statuses):
    found = statuses(digest("Takes tacrolimus 3 mg BID and prednisone 5 mg daily.", *notes))
    assert (found["tacrolimus"], found["prednisone"]) == expected
    assert "prednisolone" not in found


def test_a_titration_ends_at_the_later_dose(digest):
    lead, *rest = digest("Add cenobamate 12.5 mg daily, titrate.", "Cenobamate 200 mg daily.").entries
    assert (lead.status, lead.text) == ("current", "Cenobamate 200 mg daily.")
    assert not any(each.conflict for each in rest)


@pytest.mark.parametrize("words", ["she has moved on to a new job", "we moved her to the ward"])
def test_moving_on_to_no_drug_stops_none(words, digest, statuses):
    assert statuses(digest("Takes ramipril 5 mg daily.", f"Ramipril is helping and {words}."))["ramipril"] != "stopped"


@pytest.mark.parametrize("words", ["Cough on ramipril,", "She started ramipril but has"])
def test_a_drug_that_may_have_been_left_for_another_is_unconfirmed(words, digest, statuses):
    found = statuses(digest("Takes ramipril 5 mg daily.", f"{words} moved on to amlodipine."))
    assert found == {"ramipril": "unconfirmed", "amlodipine": "current"}
