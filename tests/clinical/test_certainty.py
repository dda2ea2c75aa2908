"""Wording that no rule was written for must fail safe, and ordinary wording must not."""

import pytest

TAKES = "He takes ramipril 5 mg od, apixaban 5 mg bd and sertraline 50 mg od."
ENDED = """Ramipril is finished with.
Ramipril 5 mg - see ya.
We agreed he could do without ramipril.
He has been managing fine without his ramipril.
I have deleted ramipril 5 mg from the repeat.
Renal team have nixed the ramipril.
He was on ramipril 5 mg od until the AKI.
Takes ramipril 5 mg, or did until his fall.
Was taking ramipril, not now.
BP 98/60 on ramipril. Let's lose it.
BP 98/60 on ramipril, so enough.
Cough on ramipril; trial without.
Dizzy on ramipril. Advised to leave off.
Ramipril and sertraline both went after the admission.
Omit ramipril going forward.
Ramipril 5 mg od [inactive]
Ramipril reduced to 2.5 mg for a week and then nothing.
Continue apixaban and sertraline only.
Continue apixaban but not ramipril.
Continue apixaban, sertraline; ramipril no.
His only medication is now apixaban 5 mg bd.
Start candesartan 8 mg od.
All antihypertensives withdrawn.
Heart tablets stopped by the hospital.
Stopped everything.
He should not be taking ramipril.
He decided against further ramipril.
Ramipril remains suspended.
Ramipril 5 mg od was the culprit and is gone.
Ramipril prescription not renewed.
Pharmacy to stop supplying ramipril.
Ramipril: nil further.
ramipril X
Ramipril 5 mg has been put on ice.
Keep him away from ramipril.
Use amlodipine 5 mg rather than going on with ramipril.
Increase sertraline to 100 mg, skip ramipril.
Patient elected to forgo ramipril.
Noncompliant with ramipril.
Last ramipril tablet was on Monday.
Ramipril to end today.
Meds: ramipril 5 mg od PAUSED, apixaban 5 mg bd
Meds: ramipril 5 mg od ended 3/1, apixaban 5 mg bd
Continue ramipril until Friday only.
Needs a ramipril break.
Carry on with apixaban; ramipril we can live without.
Ramipril has been shelved.
Gave up the ramipril at Christmas.
I have not continued the ramipril.
Ramipril was left off the discharge list deliberately.
Stay off ramipril.
Continues apixaban. Ramipril was a casualty of his AKI.
Started on ramipril in 2019 and came off in 2023.
He takes ramipril no more.
Was started on ramipril, since ceased by renal.
Ramipril 5 mg od - GP to cease.
Ramipril 5mg od (on pause).
K 6.4 on ramipril therefore terminated.
Low BP. Antihypertensive therapy de-escalated.
Ramipril swapped out.
Increase apixaban and lose the ramipril.
Continue sertraline, drop ramipril.
Hyperkalaemia due to ramipril. Not for further doses.
Regarding ramipril, I think the time has come. We will leave it there.
Taking ramipril made him faint so he packed it in.
On ramipril previously.
Start amlodipine 5 mg, which supersedes ramipril.
Ramipril 0 mg.
Tabs: sertraline and apixaban, having run down his ramipril.""".splitlines()
KEPT = """BP at goal on ramipril.
Ramipril well tolerated.
Continue ramipril 5 mg od for renal protection.
Hypertension: well controlled, continue ramipril.
He remains on ramipril, apixaban and sertraline.
Repeat ramipril issued.
U&E fine on ramipril, recheck in 1 year.
No cough with ramipril.
I have increased his ramipril to 10 mg as his BP is still high.
I would suggest that he continues ramipril.
Compliant with ramipril, denies side effects.
Taking ramipril as prescribed.
Continue ramipril. It is working well.
Continue ramipril. He is going to Spain next week.
Continue current medications.
No changes to his medications.
He does not want ramipril stopped.
He thought about stopping ramipril but will continue.
Renal happy for him to stay on ramipril.
Plan: c/w ramipril, f/u 3 mo
Ramipril 5 mg od - no change
BP better since ramipril was increased.
He is doing well on ramipril and walks two miles a day.
Currently on ramipril 5 mg once daily for his blood pressure.
Reports good adherence to ramipril.
Will continue ramipril at the current dose.
Encouraged to keep taking ramipril.
Physiotherapy completed.
Continue ramipril 5 mg daily and check BMP in 3 months.
HTN - stable. Ramipril 5 mg od.
Still taking ramipril every morning.
Happy on ramipril.
Ramipril dose unchanged.
He takes ramipril for hypertension and has no complaints.
Tolerating ramipril without any problems.
Renewed ramipril x 90 days supply.
BP remains elevated despite ramipril.
We will keep him on ramipril.
Please continue his ramipril and apixaban lifelong.
Ramipril uptitrated to 10 mg.""".splitlines()
REACTIONS = """Amoxicillin brought him out in spots.
Face ballooned after taking naproxen.
Cannot have codeine, it makes him vomit.
Had a seizure with tramadol.
Trimethoprim = rash.
Went blue and floppy after suxamethonium.
Vomits violently with erythromycin.
Tongue tingles with walnuts.
Severe myalgia on simvastatin.
Sensitive to Elastoplast.
Contrast: hives 2019.
He reacts badly to morphine.
Liver failure from flucloxacillin in 2010.
Hallucinations with oxycodone.
Penicillin - collapsed as a child.
Itchy all over since starting allopurinol.
Shellfish upsets him and his throat goes tight.
Tendonitis while taking ciprofloxacin.
Clindamycin gave her C. diff.
Became jaundiced on co-amoxiclav.
Aspirin sets off her asthma.
Lip swelling - ?ramipril.
Got really itchy with the morphine.
Unable to take statins because of cramps.
Bad reaction to the flu jab last year.
Metformin: severe diarrhoea.
Skin peeled after carbamazepine.
Eggs give him hives.""".splitlines()


@pytest.mark.parametrize("note", ENDED)
def test_a_drug_that_may_have_ended_is_not_current(note, digest, statuses):
    assert statuses(digest(TAKES, note))["ramipril"] != "current"


@pytest.mark.parametrize("note", KEPT)
def test_an_ordinary_mention_leaves_a_drug_current(note, digest, statuses):
    assert statuses(digest(TAKES, note))["ramipril"] == "current"


@pytest.mark.parametrize("note", REACTIONS)
def test_a_reaction_reaches_the_page(note, digest):
    assert note in [each.text for each in digest(note, words=1).entries if each.kind == "allergy"]


def test_a_mention_in_passing_is_quoted(digest):
    entries = digest(TAKES, "Sertraline level normal.").entries
    assert ("later", "Sertraline level normal.") in [(each.status, each.text) for each in entries]
