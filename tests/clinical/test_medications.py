import pytest

LIST = "Medications: warfarin 5 mg daily, aspirin 75 mg od, ramipril 5 mg od, Zorvexa 20 mg nightly"
DRUGS = ("warfarin", "aspirin", "ramipril", "zorvexa")

# What a later note says => the drugs of LIST that are then no longer current.
CASES = """
Stop warfarin. => warfarin
Coumadin d/c'd due to GI bleed. => warfarin
d/c ASA, cont ramipril => aspirin
DC aspirin => aspirin
Now off warfarin. => warfarin
He has been off the Zorvexa for 2 weeks. => zorvexa
She no longer takes aspirin. => aspirin
No longer on warfarin, still on aspirin. => warfarin
Not taking ramipril. => ramipril
He hasn't taken his ramipril since March. => ramipril
Switched from warfarin to apixaban 5 mg bd. => warfarin
Switch to apixaban from warfarin. => warfarin
Warfarin was changed to Eliquis. => warfarin
Ramipril replaced by losartan 50 mg. => ramipril
Replace ramipril with candesartan. => ramipril
Losartan 50 mg od instead of ramipril. => ramipril
Start losartan in place of ramipril. => ramipril
Losartan replaces ramipril. => ramipril
ramipril -> losartan 25mg => ramipril
Swap ramipril for losartan. => ramipril
Cough on ramipril. Switched to losartan. => ramipril
Changed to losartan 50 mg. => ramipril
Stop aspirin and warfarin, continue ramipril. => aspirin warfarin
Aspirin, warfarin and ramipril were all held. => aspirin warfarin ramipril
Continue ramipril, warfarin stopped. => warfarin
Continue ramipril and stop aspirin. => aspirin
aspirin stopped clopidogrel started => aspirin
stop aspirin start clopidogrel 75 od cont ramipril => aspirin
Ramipril caused a dry cough so we stopped it. => ramipril
He has a cough on ramipril. This was discontinued. => ramipril
cough ++ on ramipril - stop => ramipril
Dizzy since Zorvexa.\\nPlan: stop it, review 2/52 => zorvexa
I have asked him to stop taking the aspirin. => aspirin
I would be grateful if you could stop his aspirin. => aspirin
I would recommend stopping the aspirin. => aspirin
We discussed the risks and agreed to stop warfarin. => warfarin
Discussed with cardiology, stop aspirin. => aspirin
Anticoagulation has been stopped. => warfarin
Hold ACE inhibitor. => ramipril
Stop all medications. => warfarin aspirin ramipril zorvexa
Pt self-discontinued Zorvexa. => zorvexa
He came off warfarin last month. => warfarin
She was taken off aspirin by the surgeons. => aspirin
Weaned off Zorvexa. => zorvexa
Completed 6 months of warfarin. => warfarin
Warfarin course completed. => warfarin
Aspirin 75 mg od, warfarin (stopped), ramipril 5 mg od => warfarin
Medications stopped:\\n- Aspirin 75 mg (bleeding)\\n- Zorvexa\\nContinue:\\n- Ramipril => aspirin zorvexa
STOP taking these:\\nwarfarin 5 mg tablet\\n\\nCONTINUE taking these medications:\\naspirin => warfarin
Discontinued: warfarin, aspirin => warfarin aspirin
Warfarin 5 mg | Discontinued => warfarin
Aspirin - STOPPED (ulcer) => aspirin
Ramipril withheld pending U&E. => ramipril
Ramipril on hold. => ramipril
Do not take aspirin. => aspirin
Since stopping ramipril the cough has gone. => ramipril
Stop aspirin, return if bleeding. => aspirin
Stop Zorvexa and see if the dizziness settles. => zorvexa
Will discontinue warfarin given recurrent falls. => warfarin
Aspirin is no longer needed. => aspirin
Stop aspirin due to interaction with warfarin. => aspirin
Stop aspirin as he is on warfarin. => aspirin
Stop aspirin, paracetamol 1 g qds instead. => aspirin
Previously on warfarin. => warfarin
Ramipril was held on admission and has not been restarted. => ramipril
He stopped warfarin when he fell. => warfarin
Warfarin was stopped 5 days before surgery. => warfarin
His wife stopped his Zorvexa. => zorvexa
His warfarin, which he has taken for years, has been permanently discontinued. => warfarin
Aspirin and ramipril ceased. => aspirin ramipril
He takes aspirin but warfarin was withdrawn. => warfarin
Warfarin to be stopped. => warfarin
Warfarin reversed with vitamin K and not restarted. => warfarin
Decision made to discontinue both warfarin and aspirin. => warfarin aspirin
Hold ramipril/aspirin => ramipril aspirin
Ran out of Zorvexa and never refilled it. => zorvexa
He does not want to continue warfarin. => warfarin
Warfarin: discontinued 2/2 bleed => warfarin
No more aspirin. => aspirin
Stopped the blood thinner. => warfarin
Cardiology advised that he should stop warfarin. => warfarin
She decided against continuing Zorvexa. => zorvexa
The aspirin can now be stopped. => aspirin
Stop smoking and aspirin. => aspirin
We stopped her evening sleeping tablet Zorvexa. => zorvexa
Discontinue the following: aspirin, warfarin. => aspirin warfarin
Stop warfarin today and start apixaban when INR is below 2. => warfarin
Stop warfarin and once INR < 2 start apixaban. => warfarin
Stop aspirin before starting apixaban. => aspirin
Warfarin was discontinued in favour of apixaban. => warfarin
Ramipril stopped after 3 days because of cough. => ramipril
Stop warfarin after 6 months of treatment, now completed. => warfarin
She is not on any anticoagulation. => warfarin
Zorvexa wasn't helping so she gave up on it. => zorvexa
Moved from warfarin to rivaroxaban. => warfarin
K 6.2 so ramipril stopped, aspirin continued. => ramipril
He was told by the team on the ward he would need to discontinue\\nCoumadin for good. => warfarin
Problem: AF. Assessment - bleeding risk too high. Anticoagulant therapy is being withdrawn. => warfarin
Warfarin 5 mg daily - ceased 3/2/24 => warfarin
1. Warfarin: stop\\n2. Aspirin: continue\\n3. Ramipril: increase to 10 mg => warfarin
Medication changes:\\nSTOP warfarin\\nSTART apixaban 5 mg\\nNo change to ramipril => warfarin
Aspirin 75 mg od\\n  - stopped (gastritis) => aspirin
Warfarin\\nStatus: discontinued => warfarin
The following medications were discontinued: warfarin and Zorvexa. => warfarin zorvexa
Stopped in hospital: aspirin, ramipril (AKI) => aspirin ramipril
Medicines we have stopped and why:\\nAspirin - stomach ulcer\\nRamipril - low BP => aspirin ramipril
She reports that she quit taking Zorvexa two weeks ago because it made her dizzy. => zorvexa
Pt not been taking aspirin since Jan => aspirin
pt off ASA x 3 wks, con't warfarin => aspirin
ACEi d/c 2/2 hyperK => ramipril
warfarin dc'd, ASA held, ramipril cont'd => warfarin aspirin
Ramipril has been stopped and amlodipine started in its place. => ramipril
We have started amlodipine and stopped both the ramipril and the aspirin. => ramipril aspirin
I have taken the liberty of discontinuing his Zorvexa. => zorvexa
There is no longer any indication for aspirin, so I have removed it from his repeat list. => aspirin
He does not need aspirin any more. => aspirin
Advised to discontinue use of aspirin. => aspirin
Warfarin is not to be continued. => warfarin
Zorvexa ineffective, so discontinued. => zorvexa
Zorvexa was tapered and stopped. => zorvexa
Zorvexa tapered off over 4 weeks, last dose yesterday. => zorvexa
Stopped all his tablets last week. => warfarin aspirin ramipril zorvexa
Continue all medications except aspirin. => aspirin
Stop all medications except ramipril. => warfarin aspirin zorvexa
Hold off ramipril until renal function recovers. => ramipril
Hold ramipril and recheck K in 1 week. => ramipril
Stop aspirin and follow up in 3 months. => aspirin
Stop aspirin - review in 2 weeks => aspirin
Stop ramipril, U&E in 2 weeks => ramipril
stop ramipril u&e in 2/52 => ramipril
Stop Zorvexa as likely cause. => zorvexa
Likely side effect of Zorvexa - stop. => zorvexa
Possible gastritis therefore stop aspirin. => aspirin
Rash may be due to Zorvexa and I have asked her to stop it. => zorvexa
Risk of bleeding outweighs benefit - stop warfarin. => warfarin
Discussed risks and benefits and will stop warfarin. => warfarin
Plan to discontinue aspirin today. => aspirin
Once daily Zorvexa has been stopped. => zorvexa
When seen on the ward he was advised to stop aspirin. => aspirin
Now on apixaban (previously warfarin). => warfarin
Apixaban has replaced warfarin. => warfarin
Warfarin bridged and transitioned to Pradaxa. => warfarin
Anticoagulation switched to apixaban. => warfarin
Stop warfarin, no need for bridging. => warfarin
No further bleeding since warfarin was stopped. => warfarin
Aspirin was prescribed in error and has been cancelled. => aspirin
Warfarin discontinuation was advised by haematology. => warfarin
Off warfarin and aspirin since the bleed. => warfarin aspirin
Not currently taking any medications. => warfarin aspirin ramipril zorvexa
Meds: none => warfarin aspirin ramipril zorvexa
Patient last took Zorvexa in January. => zorvexa
Ramipril on hold x3 days for diarrhea, then resume. => ramipril
Has had 5 yrs of Zorvexa, drug holiday starting now. => zorvexa
Zorvexa no longer covered, replaced w/ Merbatrol 25. => zorvexa
He has not had any ramipril for three months. => ramipril
Zorvexa gave him nightmares and he threw the tablets away. => zorvexa
I think we should stop the aspirin. => aspirin
We will be stopping warfarin. => warfarin
Pt wants to stop Zorvexa - agreed. => zorvexa
[DISCONTINUED] warfarin 5 mg tablet => warfarin
Removed from med list: Zorvexa => zorvexa
He is no longer anticoagulated. => warfarin
Stop aspirin. Also ramipril. => aspirin ramipril
Do not stop warfarin. =>
Stopping warfarin was discussed but she will continue. =>
Continue aspirin. He is also avoiding nuts. =>
Continue aspirin. She has stopped going to the gym. =>
Stop ibuprofen, continue aspirin and warfarin. =>
Avoid NSAIDs while on warfarin. =>
Sick day rules: stop ramipril when unwell. =>
Warfarin was not stopped for the procedure. =>
Remains on warfarin, ramipril and aspirin; amlodipine stopped. => zorvexa
Amlodipine stopped, on warfarin as before. =>
Counselled on the risks of stopping warfarin. =>
Stopped amlodipine and increased ramipril to 10 mg. =>
Warfarin dose reduced to 3 mg. =>
Warfarin must not be stopped. =>
Advised never to stop aspirin without speaking to cardiology. =>
No need to hold warfarin for the extraction. =>
Stop ramipril if K > 6. =>
If the cough persists, stop ramipril. =>
If he has diarrhoea, vomiting or fever, hold ramipril. =>
Consider stopping aspirin. =>
We may stop Zorvexa at the next visit. =>
Discussed stopping warfarin. =>
He would like to come off Zorvexa. =>
?stop aspirin =>
Stop aspirin in 2 weeks. =>
Plan to stop warfarin in June. =>
Continue aspirin for 12 months then stop. =>
Hold warfarin 5 days before surgery. =>
Warfarin will be stopped on 30 June 2024. =>
On warfarin, bleeding has stopped. =>
Takes aspirin and has stopped smoking. =>
Since starting Zorvexa the vomiting has stopped. =>
d/c home on warfarin =>
Continue ramipril. Stop driving. =>
Her mother stopped taking warfarin. =>
No change to warfarin. =>
Ramipril was held and then restarted. =>
Restarted ramipril, which was held for AKI. =>
Ramipril held on admission, resumed on discharge. =>
Ramipril changed to 10 mg. =>
No bleeding on warfarin. =>
Has not missed any warfarin doses. =>
He declined to stop aspirin. =>
Takes aspirin on and off. =>
Continue warfarin. Off work for 2 weeks. =>
Continue warfarin. Echo completed. =>
Stop ramipril 5 mg. Start ramipril 10 mg. =>
""".strip().replace("\\n", "\0")


@pytest.mark.parametrize("case", CASES.split("\n"))
def test_what_a_later_note_ends(case, digest, statuses):
    note, _, ended = case.replace("\0", "\n").rpartition("=>")
    found = statuses(digest(LIST, note))
    assert {drug for drug in DRUGS if found[drug] != "current"} == set(ended.split())


@pytest.mark.parametrize(
    "note",
    [
        "Continues on warfarin.",
        "Meds: warfarin 5 mg",
        "INR per clinic, warfarin as before.",
        "Start warfarin.",
    ],
)
def test_a_mention_after_a_stop_is_a_conflict(note, digest):
    found = [each for each in digest("Takes warfarin.", "Stop warfarin.", note).entries if each.subject == "warfarin"]
    assert [(each.status, each.conflict) for each in found[:2]] == [("stopped", True), ("conflict", True)]


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("Restart warfarin 3 mg.", "current"),
        ("Back on warfarin.", "current"),
        ("Warfarin recommenced.", "current"),
        ("Start warfarin again.", "current"),
        ("Resume anticoagulation.", "current"),
        ("Do not restart warfarin.", "held"),
        ("Continue to hold warfarin.", "held"),
        ("Remains off warfarin.", "held"),
        ("Consider restarting warfarin.", "held"),
        ("Restart warfarin in 2 weeks.", "held"),
        ("Resume warfarin once Hb is stable.", "held"),
        ("Warfarin to be restarted by GP after review.", "held"),
        ("GP to review restarting warfarin.", "held"),
        ("Will restart warfarin after colonoscopy.", "held"),
        ("Warfarin was restarted in 2019.", "held"),
        ("Warfarin not yet resumed.", "held"),
    ],
)
def test_only_an_explicit_restart_undoes_a_hold(note, status, digest, statuses):
    assert statuses(digest("Takes warfarin.", "Hold warfarin.", note))["warfarin"] == status


def test_a_copied_restart_is_no_new_evidence_but_the_same_words_after_a_gap_are(digest, statuses):
    notes = ["Stop digoxin.", "Restart digoxin.", "Nausea. Stop digoxin.\nRestart digoxin."]
    assert statuses(digest(*notes))["digoxin"] == "stopped"
    assert statuses(digest(*notes, "Well.", "Restart digoxin."))["digoxin"] == "current"


def test_a_dose_change_leads(digest):
    entries = digest("Takes sertraline 50 mg od.", "Increase sertraline from 50 mg to 100 mg.").entries
    assert [(each.status, each.first_date) for each in entries] == [
        ("current", "2024-02-15"),
        ("superseded", "2024-01-15"),
    ]


@pytest.mark.parametrize(
    ("notes", "status"),
    [
        (["Start Zorvexa 5 mg bd for 7 days.", "Well."], "course"),
        (["Takes Zorvexa 5 mg. Stop Zorvexa in 2 weeks.", "Well."], "unconfirmed"),
        (["Meds: Zorvexa 5 mg, aspirin 75 mg", "Meds: aspirin 75 mg"], "unconfirmed"),
        (["Consider starting Zorvexa 5 mg."], "planned"),
        (["Start Zorvexa (lumaxoban) 5 mg.", "Lumaxoban stopped."], "stopped"),
    ],
)
def test_a_doubtful_drug_is_not_current(notes, status, digest, statuses):
    found = statuses(digest(*notes))
    assert found.get("zorvexa", found.get("lumaxoban")) == status


def test_a_current_line_never_quotes_a_stopped_drug(digest):
    history = digest("He takes metformin 1 g bd for diabetes and lisinopril 20 mg daily.", "Stop metformin.")
    assert not [each for each in history.entries if each.status in ("current", "active") and "metformin" in each.text]
