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
