import pytest

# A note => a word that an allergy in the digest must quote.
ALLERGIES = """
Allergies: penicillin (rash), sulfa => sulfa
ALLERGIES\\nLatex\\nZorvexa - hives\\n\\nPLAN\\nRest => Zorvexa
Allergies: NKDA except codeine => codeine
Allergies: no known drug allergies. Shellfish - hives. => Shellfish
ALL: PCN => PCN
Allergy status: trimethoprim => trimethoprim
Drug allergies/intolerances: statins (myalgia) => statins
PMH: nil, allergic to latex => latex
no meds allergic to penicillin => penicillin
Pen allergic => Pen
Went to the ER for facial swelling from Keflex. => Keflex
Welts where the Tegaderm was. => Tegaderm
Her allergies include mango. => mango
Widespread rash.\\nStop allopurinol. => allopurinol
Allergies:\\n\\nPenicillin\\n\\nLatex\\n\\nMedications:\\nAspirin => Latex
Allergies: penicillin\\nsulfa\\nPlan: rest => sulfa
Allergies: Penicillin (hives),\\ncodeine (nausea) => codeine
Allergies and adverse reactions\\n* Iodine => Iodine
**Allergies:** morphine => morphine
Allergies - erythromycin => erythromycin
Allergies | Tramadol | Confusion => Tramadol
ALLERGY: NO NSAIDS - bronchospasm => NSAIDS
Allergies: No penicillin (anaphylaxis) => penicillin
ADR: statin myopathy => statin
FH: mother asthma. Allergic to penicillin. => penicillin
SH: lives alone, allergic to cats => cats
Daughter reports that amoxicillin caused hives last year. => amoxicillin
Denies other allergies but had hives with naproxen. => naproxen
Not sure if she is allergic to penicillin. => penicillin
?penicillin allergy => penicillin
Told to avoid cephalosporins after a severe reaction in 2010. => cephalosporins
If given codeine he becomes wheezy. => codeine
After the second dose of Brelixa her face and lips became swollen. => Brelixa
Hives 20 minutes into the paclitaxel infusion. => paclitaxel
Ibuprofen triggers her asthma. => Ibuprofen
Went into shock after suxamethonium. => suxamethonium
Blotchy red skin and trouble breathing after a bee sting. => bee
Penicillin - rash => Penicillin
Pt states she cannot take sulfa drugs. => sulfa
Maculopapular exanthem attributed to phenytoin. => phenytoin
No known allergies until today, when she reacted to gadolinium. => gadolinium
Eating mango brings her out in hives. => mango
NKDA but allergic to peanuts. => peanuts
Mum says he is allergic to egg. => egg
Mum thinks he had a reaction to amoxicillin as a baby. => amoxicillin
She developed a widespread rash after starting lamotrigine. => lamotrigine
Came out in hives with Zorvexa. => Zorvexa
Penicillin gives her a rash. => Penicillin
Her throat closed up when she took ibuprofen. => ibuprofen
Lip swelling on ramipril, stopped. => ramipril
Ramipril-induced angioedema. => Ramipril
Given IV ceftriaxone. Within minutes she developed hives and wheeze. => ceftriaxone
Started co-amoxiclav on Monday. Today has an itchy rash all over. => co-amoxiclav
She gets hives if she takes aspirin. => aspirin
Had anaphylaxis to IV contrast in 2019. => contrast
Tongue swelled up after eating prawns. => prawns
Intolerant of metformin. => metformin
Could not tolerate simvastatin. => simvastatin
SJS with carbamazepine. => carbamazepine
Avoid sulfa drugs (rash as a child). => sulfa
No fever, rash since amoxicillin => amoxicillin
Advised to avoid penicillin as she is allergic. => penicillin
Wheezy and flushed during the vancomycin infusion. => vancomycin
Mother has asthma and patient has a nut allergy. => nut
rash w/ bactrim => bactrim
Add cefalexin to allergy list. => cefalexin
Codeine makes her vomit. => Codeine
Latex sensitivity noted. => Latex
He broke out in a rash the last time he had Keflex. => Keflex
""".strip().replace("\\n", "\0")


def allergies(history):
    return [each.text for each in history.entries if each.kind == "allergy" and each.status == "active"]


@pytest.mark.parametrize("case", ALLERGIES.split("\n"))
def test_an_allergy_is_found_and_outlives_a_denial(case, digest):
    note, _, word = case.replace("\0", "\n").partition(" => ")
    assert word in " ".join(allergies(digest(note, "Allergies: NKDA", words=1)))


@pytest.mark.parametrize(
    "note",
    [
        "Allergies: none known",
        "No known drug allergies.",
        "Not allergic to penicillin.",
        "Her mother is allergic to penicillin.",
        "Allergic rhinitis.",
        "Takes Flonase for her seasonal allergies.",
        "Hydrocortisone cream for the rash.",
        "No rash on lamotrigine.",
        "Start lamotrigine, warned about rash.",
        "Stop allopurinol if a rash develops.",
        "Wheeze, better with salbutamol.",
        "Allergies reviewed.",
    ],
)
def test_what_is_no_allergy(note, digest):
    assert not allergies(digest(note))


def test_a_denial_and_an_allergy_conflict(digest):
    entries = digest("Allergies: penicillin", "Allergies: NKDA").entries
    assert [(each.status, each.conflict) for each in entries] == [("active", True), ("conflict", True)]


def test_a_drug_that_caused_a_reaction_is_not_current(digest, statuses):
    assert statuses(digest("Start lamotrigine 25 mg.", "Rash after lamotrigine."))["lamotrigine"] == "conflict"


@pytest.mark.parametrize(
    ("note", "is_dead"),
    [
        ("Patient died peacefully at 04:10.", True),
        ("Death verified at 03:00.", True),
        ("Mr Jones passed away at home with his wife present.", True),
        ("Her husband died in May.", False),
        ("Husband was unwell. He died in May.", False),
        ("FH: father, died of MI", False),
        ("Prescription expired.", False),
    ],
)
def test_death(note, is_dead, digest):
    assert any(each.kind == "death" for each in digest(note).entries) == is_dead
