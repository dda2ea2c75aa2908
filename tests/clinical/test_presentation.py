"""What belongs on the page, and under which label."""

import json

import pytest

import nutgraf
from nutgraf.api.history import history_of_files
from nutgraf.readers.file import File
from nutgraf.render.history import text


def bundle(*resources, note=None, **options):
    data = json.dumps({"resourceType": "Bundle", "entry": [{"resource": each} for each in resources]})
    notes = [File("notes.txt", f"Date: 2024-05-20\n{note}".encode())] if note else []
    return history_of_files([File("bundle.json", data.encode()), *notes], **options)


def coded(kind, name, **fields):
    return {"resourceType": kind, "code": {"text": name}, "recordedDate": "2024-01-15", **fields}


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        (
            [
                "On lisinopril 20 mg.",
                "Will transition lisinopril to Entresto 24/26 BID after 36h washout.",
                "Continue Entresto.",
            ],
            {"lisinopril": "stopped", "sacubitril-valsartan": "current"},
        ),
        (
            ["Continue upadacitinib 15 mg. Will not rechallenge with methotrexate."],
            {"upadacitinib": "current", "methotrexate": "stopped"},
        ),
        (
            ["On cefepime.", "Narrow cefepime to levofloxacin 750 mg daily."],
            {"cefepime": "stopped", "levofloxacin": "current"},
        ),
        (["Asmanex 50 2 puffs BID."], {"asmanex": "current"}),
        (["Valganciclovir 450 mg daily.", "Valganciclovir course is done"], {"valganciclovir": "stopped"}),
        (["On oxaliplatin.", "Oxaliplatin omitted from all further cycles."], {"oxaliplatin": "stopped"}),
        (
            ["Anesthesia: sedation with propofol 200 mg IV\nPlan: aspirin 81 mg daily"],
            {"propofol": "past", "aspirin": "current"},
        ),
        (
            ["Start amoxicillin-clavulanate 875 mg bid.", "Anaphylaxis after amoxicillin. Switched to doxycycline."],
            {"amoxicillin-clavulanate": "stopped", "doxycycline": "current"},
        ),
    ],
)
def test_drugs(digest, statuses, notes, expected):
    assert statuses(digest(*notes)) == expected


@pytest.mark.parametrize(
    ("note", "kind", "expected"),
    [
        ("All: PCN (anaphylaxis). CTA neg for PE.", "allergy", ["PCN (anaphylaxis)."]),
        ("MRSA nares neg -> d/c vanc.", "alert", []),
        ("MRSA nares positive.", "alert", ["MRSA nares positive."]),
        ("A/P: Asthma.\n\nCARDIOLOGY CLINIC NOTE", "problem", ["Asthma."]),
        ("59F with stage III colon cancer on capecitabine.", "problem", ["stage III colon cancer"]),
        ("Given epinephrine 1 mg/ml. Glucose 90 mg/dl.", "result", ["Glucose 90 mg/dl"]),
    ],
)
def test_what_stands_under_a_heading(digest, note, kind, expected):
    assert [each.text for each in digest(note).entries if each.kind == kind] == expected


def test_a_denial_stands_under_no_single_allergy(digest):
    entries = digest("Allergies:\n- latex\n- eggs", "No known allergies.").entries
    assert [(each.status, each.leads) for each in entries] == [("active", True), ("active", True), ("conflict", True)]


def test_an_old_symptom_is_no_problem(digest):
    record = "Date: 2022-03-14\nCough for 3 days.\n\nDate: 2024-03-14\nAsthma."
    assert [each.text for each in digest(text=record, words=None).entries] == ["Asthma."]
    assert "earlier: Cough" in text(digest(text=record))


def test_no_drug_is_labelled_current_after_death(digest):
    history = digest("Start morphine 10 mg daily.", "Patient died at home.")
    assert "at death: Start morphine" in text(history)
    assert "current" not in text(history) + str(history) + str(history.to_dict())


def test_circumstances_and_screenings_do_not_crowd_the_page():
    resources = [coded("Condition", name) for name in ("Social isolation (finding)", "Prediabetes")]
    resources.append(coded("Procedure", "Depression screening (procedure)"))
    page = text(bundle(*resources))
    assert "PROBLEMS\n  Prediabetes (2024-01-15, #Condition)\n\nSOCIAL CIRCUMSTANCES\n  Social isolation" in page
    assert "screening" not in page
    assert "note number" not in page
    assert "screening" in text(bundle(*resources, words=400))


def test_a_note_that_repeats_an_order_does_not_supersede_it():
    name = "ferrous sulfate 325 MG Oral Tablet"
    order = coded("MedicationRequest", "", status="active", medicationCodeableConcept={"text": name})
    entries = bundle(order, note=f"Medications:\n{name.lower()}").entries
    assert [(each.status, each.text) for each in entries if each.leads] == [("current", name)]
    assert "superseded" not in {each.status for each in entries}


def test_the_rows_of_a_plan_are_yet_to_happen():
    rows = [("Procedure: Colonoscopy", "1st, Medium"), ("Medication: Heparin 0.25 ml", "July 12, 2013")]
    table = "".join(f"<tr><td>{what}</td><td>{detail}</td></tr>" for what, detail in rows)
    document = (
        '<ClinicalDocument xmlns="urn:hl7-org:v3"><effectiveTime value="20130815"/><section><code code="18776-5"/>'
        f"<title>PLAN</title><text><table>{table}</table></text></section></ClinicalDocument>"
    )
    entries = history_of_files([File("ccd.xml", document.encode())]).entries
    assert [(each.status, each.text) for each in entries] == [
        ("planned", "Medication: Heparin 0.25 ml; July 12, 2013"),
        ("open", "Procedure: Colonoscopy"),
    ]


def test_a_study_brings_a_warning(digest):
    history = digest(text="In this study, 40 patients took aspirin. Other studies had fewer patients (Li et al).")
    assert "does not read as one patient's record" in history.warnings[0]


def test_paths_may_come_as_a_list(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Date: 2024-03-14\nStart aspirin 81 mg daily.")
    assert nutgraf.history([path]) == nutgraf.history(path)
