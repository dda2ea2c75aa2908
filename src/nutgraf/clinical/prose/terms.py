"""The words of conditions, symptoms, tests and procedures. Sections find those not listed here."""

import re


def _table(entries: str) -> dict[str, str]:
    """Slashes join the names of one thing, of which the first is kept."""
    groups = (entry.replace("_", " ").split("/") for entry in entries.split())
    return {name: names[0] for names in groups for name in names}


def _any_of(names: dict[str, str], *patterns: str) -> re.Pattern[str]:
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{'|'.join((f'(?:{listed})s?', *patterns))})(?![\w-])")


# These pass without anyone writing that they have.
ACUTE = _table(
    """pneumonia/cap/lrti/chest_infection cellulitis uti/urinary_tract_infection/cystitis
    urti/uri/viral_illness gastroenteritis bronchitis sinusitis tonsillitis pharyngitis otitis
    conjunctivitis influenza/flu covid/covid-19 sepsis abscess aki/acute_kidney_injury sprain
    strain infection dehydration delirium exacerbation flare shingles hyperkalemia/hyperkalaemia
    hypokalemia/hypokalaemia hyponatremia/hyponatraemia pyelonephritis appendicitis
    hypoglycemia/hypoglycaemia cholecystitis fracture rhabdomyolysis/rhabdo"""
)
CONDITIONS = ACUTE | _table(
    """diabetes/t2dm/t1dm/dm/dm2/niddm/iddm/diabetes_mellitus hypertension/htn/high_blood_pressure
    prediabetes atrial_fibrillation/af/afib/a-fib/paf atrial_flutter
    heart_failure/chf/ccf/hfref/hfpef/hf angina
    coronary_artery_disease/cad/ihd/ischaemic_heart_disease/ischemic_heart_disease stroke/cva tia
    myocardial_infarction/mi/nstemi/stemi/heart_attack copd/emphysema asthma
    ckd/ckd3/ckd3a/ckd3b/ckd4/ckd5/chronic_kidney_disease/esrd/eskd/esrf
    hyperlipidemia/hyperlipidaemia/hld/dyslipidemia/hypercholesterolaemia/hypercholesterolemia/high_cholesterol
    gerd/gord/reflux dvt/deep_vein_thrombosis pulmonary_embolism/pulmonary_embolus
    osa/sleep_apnea/sleep_apnoea depression anxiety bipolar schizophrenia ptsd adhd autism
    dementia/alzheimer's parkinson's epilepsy migraine gout osteoarthritis/oa rheumatoid_arthritis
    lupus/sle psoriasis eczema acne crohn's ulcerative_colitis ibs hypothyroidism
    hyperthyroidism/graves anemia/anaemia cancer/malignancy metastases/metastasis tumor/tumour
    nodule ulcer cyst lesion aneurysm hernia polyp gallstone kidney_stone obesity hiv bph pcos
    cataract sciatica regurgitation coeliac/celiac bronchiectasis
    hay_fever/hayfever/seasonal_allergies/environmental_allergies thrombus effusion varices ascites
    gestational_diabetes/gdm hyperparathyroidism dysphagia pre-eclampsia/preeclampsia glaucoma
    lymphedema/lymphoedema
    neurogenic_bladder overactive_bladder spasticity albuminuria/microalbuminuria proteinuria fatty_liver/nafld/masld
    achalasia rosacea vitiligo alopecia pemphigoid pemphigus myasthenia restless_legs anorexia_nervosa bulimia ocd
    opioid_use_disorder/oud chronic_constipation
    raynaud's sjogren's barrett's macular_degeneration incontinence hemorrhoids/haemorrhoids
    pmr/polymyalgia learning_disability tuberculosis/tb/latent_tb/ltbi postural_hypotension/orthostatic_hypotension"""
)
CONDITION = _any_of(
    CONDITIONS,
    r"(?!diagnosis|prognosis|anastomosis|stoma|aroma|diploma|academia)[a-z]{2,}(?:itis|osis|iasis|emia|oma"
    r"|pathy|penia|algia|plegia|paresis|lepsy|kinesia|plasia|thorax|trophy|ectasia)",
    r"(?!(?:his|her|the|their|this|your|original|underlying|same|use) "
    r"|(?:primary|secondary|treatment) failure)[a-z'-]{3,}"
    r" (?:disease|syndrome|disorder|failure|deficiency|insufficiency|palsy|dependence)",
    r"(?:vit(?:amin)? (?:[a-ek]|b\d\d?)|b\d\d?) (?:deficiency|insufficiency)",
    r"[a-z]+ use disorder",
    r"(?:lv|rv|systolic|diastolic|erectile) dysfunction",
    r"chronic (?:[a-z]+ ){0,2}pain",
    r"hyp(?:o|er)[a-z]{4,}ism",
    r"hit(?= (?:is |was )?(?:confirmed|diagnosed|suspected))",
)
SYMPTOM = _any_of(
    _table(
        """pain ache headache cough fever nausea vomiting diarrhea diarrhoea constipation dizziness
        dizzy fatigue breathlessness dyspnea dyspnoea sob shortness_of_breath wheeze palpitation
        swelling oedema edema rash itch itching bleeding bleed nosebleed epistaxis melena melaena
        haematuria hematuria seizure fit tremor numbness weakness insomnia low_mood weight_loss
        dysuria sore_throat symptom sx cramp myalgia spotting period hallucination confusion sweat
        flushes bruising syncope vertigo heartburn dyspepsia lethargy"""
    )
)
ANALYTES = _table(
    """creatinine/creat/cr/scr egfr/gfr potassium/k/k+ sodium/na urea/bun hba1c/a1c/hemoglobin_a1c
    glucose inr hemoglobin/haemoglobin/hgb/hb wbc/wcc platelets/plt/plts neutrophils/anc mcv
    ferritin crp esr alt ast alp ggt bilirubin/bili albumin tsh ft4/t4/free_t4 ldl hdl cholesterol
    triglycerides psa bnp/nt-probnp troponin/trop calcium magnesium phosphate urate/uric_acid ck
    b12 folate lactate acr cea ca-125/ca125 cd4 viral_load calprotectin ejection_fraction/ef/lvef
    fev1 bp/blood_pressure weight/wt bmi phq-9/phq9 gad-7 das28 mmse moca"""
)
ANALYTE = _any_of(ANALYTES)
TESTS = _table(
    """ct/ctpa/cat_scan mri x-ray/xray/cxr/xr/radiograph ultrasound/uss/sonogram
    echo/echocardiogram/tte pet eeg ecg/ekg/electrocardiogram holter dexa/dxa mammogram/mammography
    colonoscopy endoscopy/ogd/egd/gastroscopy biopsy/histology/pathology spirometry/pft smear/pap
    culture/msu cystoscopy angiogram stress_test sleep_study
    bloods/labs/blood_test/blood_work/lab_work u&e/bmp/cmp/renal_function lft fbc/cbc tft lipid"""
)
TEST = re.compile(rf"{_any_of(TESTS).pattern}(?! (?:recovery|unit|suite|room|department)\b)")
SERVICE = re.compile(
    r"\b(?!path|hist|cyt|[a]?etio|sero|radiol)([a-z]{3,}?)(?:olog(?:y|ist)|iatr(?:y|ist)|opa?edics?)\b"
    r"|\b(physio|ent\b|diet)"
)
SITE = re.compile(
    r"\b(?:head|brain|neck|chest|lung|[rl][ulm]l|abdo|pelvi|spine|knee|hip|shoulder|renal|liver|thyroid"
    r"|breast|leg)"
)
EVENT = re.compile(
    r"\b(?:(?:re)?admitted|hospitali[sz](?:ed|ations?)|(?:presented|taken|brought|went) to (?:the )?(?:ed|er|a&e"
    r"|emergency)"
    r"|attended (?:ed|a&e)|(?:ed|er|a&e) (?:visit|attendance)|(?<!-)i[ct]u|intubated|cardiac arrest|underwent"
    r"|overdose"
    r"|[a-z]{2,}(?:ectomy|otomy|ostomy|plasty)|cabg|pci|ptca|stent(?:s|ed)?|bypass"
    r"|transplant\w*\b(?! (?:eval|work|list|clinic|refer|team))"
    r"|clipped|resect\w+"
    r"|excis(?:ed|ion)|(?:hip|knee|valve) replacement|t[hk]r|tka|orif|ablation|cardiover\w+|transfus\w+"
    r"|radiotherapy"
    r"|thromboly\w+|amputat\w+|implanted|c-section|ca?esarean|miscarriage|gave birth|ha?emorrhage|(?:gi"
    r"|major) bleed"
    r"|had a (?:fall|seizure)|fell(?! to| from \d| asleep| by)|fractured|hernia repair)\b"
)
FOLLOW_UP = re.compile(
    r"\b(?:follow[ -]?up (?:in|with|on|at|after|\d|ct|mri|scan|appoint)|f/u|fu (?:in|\d)|(?:review|r/v|rv"
    r"|see (?:her|him|again)|return|rtc|see)(?: \w+){0,3} (?:in )?(?:\d|one|two|three|four|six|a (?:week"
    r"|month|year))"
    r"|re-?check(?!ed)|repeat(?! presc| med)|refer(?:ral|red)?\b(?! by| from| \w+:)|due(?! to)|overdue|pending|await\w*"
    r"|outstanding|(?<!on )(?<!as )scheduled?|book(?:ed|ing)?\b|arranged?|(?<!as )order(?:ed)?"
    r"|(?<!not )(?<!as )request(?:ed)?|listed for|not (?:yet )?(?:been )?(?:done|performed|booked|scheduled|attended)"
    r"|needs? (?:an? )?(?=\w+(?:scopy|gram)|ct|mri|echo)|check(?= )|will (?:obtain|get)|surveillance|2ww)"
)


def canonical(term: str, table: dict[str, str]) -> str:
    return table.get(term) or table.get(term.removesuffix("s")) or term.replace("ae", "e")
