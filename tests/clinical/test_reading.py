import json
from base64 import b64encode

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf.api.history import history_of_files
from nutgraf.cli.app import main
from nutgraf.readers.file import File


@pytest.mark.parametrize(
    "header",
    [
        "Date: 2024-03-14",
        "14/03/2024",
        "03/14/24 10:30",
        "14.03.2024 GP surgery",
        "Thursday 14th March 2024",
        "## Progress note - March 14, 2024",
        "=== 14-Mar-2024 ===",
        "Date of service: Mar. 14, 2024",
        "Patient: Jo Example  DOB: 01/02/1950  Date: 14 Mar 2024",
        "Note 2 (2024-03-14)",
        "Admitted: 01/03/2024\nDischarged: 14/03/2024",
    ],
)
def test_dates_as_people_write_them(header, digest):
    history = digest(text=f"Date: 2023-01-01\nTakes aspirin.\n\n{header}\nStop aspirin.\nNext visit: 2025-01-01")
    assert (history.note_count, history.entries[0].status, history.entries[0].first_date) == (
        2,
        "stopped",
        "2024-03-14",
    )


def test_dated_items_do_not_split_a_note(digest):
    history = digest("Takes aspirin.", "Past history:\n12/03/2019 stroke\n14/04/2020 gout\nStop aspirin.")
    assert history.note_count == 2


def test_ambiguous_dates_name_the_option(digest, statuses):
    text = "01/02/2024\nStop aspirin.\n\n02/01/2024\nRestart aspirin."
    with pytest.raises(nutgraf.InputError, match="--date-order"):
        digest(text=text)
    assert statuses(digest(text=text, date_order="mdy")) == {"aspirin": "current"}
    assert statuses(digest(text=text, date_order="dmy")) == {"aspirin": "stopped"}
    assert statuses(digest(text=f"DOB: 25/12/1950\n{text}")) == {"aspirin": "stopped"}


def test_an_undated_note_is_undated(digest):
    assert digest(text="Takes aspirin 75 mg [1].").entries[0].first_date is None


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("MRN: 12345", "MRN: 12346", True),
        ("NHS No: 943 476 5919", "NHS number 9434765919", False),
        ("DOB: 14/02/1951", "DOB: 15/02/1951", True),
        ("DOB: 14/02/1951", "Date of birth: 14 Feb 1951", False),
        ("Patient: John Smith", "Patient: Mary Smith", True),
        ("Patient: John Smith", "Name: SMITH, John A.", False),
    ],
)
def test_two_patients_are_refused(one, other, differ, digest):
    notes = (f"{one}\nTakes aspirin.", f"{other}\nStop aspirin.")
    if differ:
        with pytest.raises(nutgraf.InputError, match="more than one patient"):
            digest(*notes)
    else:
        assert digest(*notes).note_count == 2


def test_a_note_in_another_language_is_refused(digest):
    german = "Der Patient hat Schmerzen und kann nicht gehen. Marcumar wurde bei einer Blutung abgesetzt."
    with pytest.raises(nutgraf.InputError, match="not in English"):
        digest("Takes warfarin 5 mg daily.", german)


def test_a_folder_of_formats(tmp_path, statuses):
    (tmp_path / "2024-01-05.txt").write_text("Takes aspirin 75 mg, digoxin 125 mcg and ramipril 5 mg.", "utf-16")
    (tmp_path / "b.html").write_text("<h1>2024-02-05</h1><table><tr><td>Aspirin</td><td>Stopped</td></tr></table>")
    (tmp_path / "c.csv").write_text("visit_date,text\n2024-03-05,Hold digoxin for now.\n")
    letter = docx.Document()
    letter.add_paragraph("5 April 2024")
    letter.add_heading("Allergies")
    letter.add_paragraph("Latex")
    letter.save(tmp_path / "d.docx")
    history = nutgraf.history(tmp_path)
    assert statuses(history) == {"aspirin": "stopped", "digoxin": "held", "ramipril": "current"}
    assert (history.entries[0].text, history.entries[0].first_date) == ("Latex", "2024-04-05")


def bundle(*resources, patient="a"):
    entries = [
        {"resourceType": "Patient", "id": patient, "deceasedDateTime": "2024-09-01T10:00:00Z"},
        *resources,
    ]
    value = {"resourceType": "Bundle", "entry": [{"resource": each} for each in entries]}
    return File(f"{patient}.json", json.dumps(value).encode())


def order(name, status, date):
    concept = {"text": name}
    return {
        "resourceType": "MedicationRequest",
        "status": status,
        "authoredOn": date,
        "medicationCodeableConcept": concept,
    }


def test_fhir(statuses):
    note = {"contentType": "text/plain", "data": b64encode(b"Coumadin stopped.").decode()}
    file = bundle(
        order("Warfarin 5 MG Oral Tablet", "active", "2023-01-01"),
        order("Lisinopril 10 MG", "active", "2023-01-01"),
        order("Lisinopril 10 MG", "stopped", "2023-06-01"),
        order("Zorvexa 1 MG", "stopped", "2023-06-01"),
        {"resourceType": "DocumentReference", "date": "2024-01-01", "content": [{"attachment": note}]},
        {"resourceType": "AllergyIntolerance", "code": {"text": "Latex"}},
        {
            "resourceType": "Condition",
            "code": {"text": "Gout"},
            "verificationStatus": {"coding": [{"code": "refuted"}]},
        },
    )
    history = history_of_files([file])
    assert [each.text for each in history.entries[:2]] == ["Deceased", "Latex"]
    assert statuses(history) == {"warfarin": "stopped", "lisinopril": "at death", "zorvexa": "stopped"}
    assert not statuses(history, "problem")
    with pytest.raises(nutgraf.InputError, match="more than one patient"):
        history_of_files([file, bundle(patient="b")])
    with pytest.raises(nutgraf.InputError, match="not valid FHIR"):
        history_of_files([bundle({"resourceType": "Condition", "code": 3})])


def test_ccda(statuses):
    entry = """<entry><substanceAdministration><statusCode code="{}"/><consumable>
        <manufacturedProduct><manufacturedMaterial>
        <code displayName="{}"/></manufacturedMaterial></manufacturedProduct></consumable>
        </substanceAdministration></entry>"""
    xml = f"""<ClinicalDocument xmlns="urn:hl7-org:v3"><effectiveTime value="20240102"/>
        <section><code code="48765-2"/><text><list><item>Latex</item></list></text></section>
        <section><code code="10157-6"/><text>Stroke (cause of death)</text></section>
        <section><code code="10160-0"/>{entry.format("active", "Atenolol")}
        {entry.format("aborted", "Digoxin")}</section>
        </ClinicalDocument>"""
    history = history_of_files([File("a.xml", xml.encode())])
    assert [each.text for each in history.entries] == ["Latex", "Atenolol", "Digoxin"]
    assert statuses(history) == {"atenolol": "current", "digoxin": "stopped"}


def test_the_command(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("01/02/2024\nStop aspirin.")
    with pytest.raises(SystemExit) as stop:
        main(["history", str(tmp_path / "a.txt"), "--date-order", "dmy"])
    assert stop.value.code == 0
    assert "STOPPED: Stop aspirin. (2024-02-01, #1)" in capsys.readouterr().out


WORDS = """stop restart not if to from and , . ; : ( ) - \n aspirin warfarin statin 5mg rash allergic
    NKDA it was switched held except Allergies: PMH: Stopped: K 4 CT
    repeat gout resolved died 2024-01-15 31/02/2024 İ ->"""


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=30))
def test_every_entry_quotes_its_source(words):
    text = "Date: 2023-01-01\nThe patient has a cough and takes aspirin.\n" + " ".join(words)
    for entry in history_of_files([File("a.txt", text.encode())]).entries:
        assert entry.text == " ".join(text[entry.start : entry.end].split()) != ""


def test_a_word_file_keeps_its_micrograms(tmp_path):
    letter = docx.Document()
    line = letter.add_paragraph("Start levothyroxine 50 ")
    line.add_run("m").font.name = "Symbol"
    line.add_run("g daily.")
    letter.save(tmp_path / "letter.docx")
    assert nutgraf.history(tmp_path / "letter.docx").entries[0].text == "Start levothyroxine 50 μg daily."


@pytest.mark.parametrize("header", ["Tues 3 March", "Clinic, March 3", "14/3 seen at home"])
def test_notes_are_never_merged_in_silence(header, digest):
    assert "may begin another note" in digest(f"Takes aspirin.\n\n{header}\nStop aspirin.").warnings[0]
