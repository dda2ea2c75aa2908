"""Common drugs, so that a brand, its generic name and its class are known to be one. Others are learned."""

# A line is a class and its members. Slashes join the names of one thing, and an underscore is a space.
_TABLE = """
anticoagulant/anticoagulated/anticoagulation/blood_thinner: warfarin/coumadin/jantoven acenocoumarol heparin
anticoagulant: argatroban bivalirudin/angiomax
anticoagulant,doac/noac: apixaban/eliquis rivaroxaban/xarelto dabigatran/pradaxa edoxaban/lixiana/savaysa
anticoagulant,lmwh: enoxaparin/lovenox/clexane dalteparin/fragmin tinzaparin/innohep fondaparinux
antiplatelet/dapt: aspirin/asa/ecotrin/ecosprin dipyridamole
antiplatelet,p2y12: clopidogrel/plavix ticagrelor/brilinta/brilique prasugrel/effient
antihypertensive/bp_meds/bp_tablet/blood_pressure_tablet/blood_pressure_medication,
  ace_inhibitor/acei/ace-i/ace-inhibitor: lisinopril/zestril/prinivil
  ramipril/altace/tritace enalapril/vasotec perindopril/coversyl benazepril/lotensin captopril quinapril/accupril
antihypertensive,arb: losartan/cozaar valsartan/diovan candesartan/atacand irbesartan/avapro
  olmesartan/benicar telmisartan/micardis sacubitril-valsartan/sacubitril/entresto
antihypertensive,beta_blocker/beta-blocker/betablocker/b-blocker: metoprolol/lopressor/toprol/betaloc/met_xl
  atenolol/tenormin bisoprolol/cardicor carvedilol/coreg propranolol/inderal labetalol nebivolol/bystolic
  sotalol
antihypertensive,calcium_channel_blocker/ccb: amlodipine/norvasc/istin nifedipine/adalat/procardia
  felodipine lercanidipine diltiazem/cardizem/tildiem/tiazac verapamil/calan
diuretic/water_tablet/water_pill: furosemide/frusemide/lasix bumetanide/bumex torsemide/torasemide
  metolazone spironolactone/aldactone eplerenone/inspra amiloride finerenone/kerendia triamterene
diuretic,antihypertensive,thiazide: hydrochlorothiazide/hctz bendroflumethiazide/bendro indapamide
  chlorthalidone/chlortalidone
statin: atorvastatin/lipitor/atorva simvastatin/zocor/simva rosuvastatin/crestor pravastatin/pravachol
  pitavastatin/livalo
insulin,basal_insulin: glargine/lantus/optisulin/semglee/toujeo/basaglar/abasaglar detemir/levemir degludec/tresiba
  isophane/nph/humulin/insulatard novomix mixtard
insulin,mealtime_insulin: lispro/humalog aspart/novolog/novorapid/fiasp glulisine/apidra
sulfonylurea/sulphonylurea: gliclazide/diamicron glipizide/glucotrol glimepiride/amaryl
  glyburide/glibenclamide
sglt2/sglt2i/sglt2_inhibitor: empagliflozin/jardiance dapagliflozin/farxiga/forxiga canagliflozin/invokana
glp-1/glp1: semaglutide/ozempic/wegovy/rybelsus liraglutide/victoza dulaglutide/trulicity
  tirzepatide/mounjaro/zepbound exenatide/byetta/bydureon
nsaid/anti-inflammatory/anti-inflammatories: ibuprofen/advil/motrin/nurofen/brufen naproxen/aleve/naprosyn
  diclofenac/voltaren/voltarol/voveran/difene
  meloxicam/mobic celecoxib/celebrex etoricoxib indomethacin/indometacin
  ketorolac/toradol mefenamic
opioid/opiate/narcotic: morphine/oramorph/zomorph/mst/kadian/ms_contin
  oxycodone/oxycontin/oxynorm/percocet codeine fentanyl
  hydrocodone/norco/vicodin tramadol/ultram co-codamol/cocodamol dihydrocodeine hydromorphone/dilaudid
  methadone buprenorphine/butrans/suboxone meperidine/pethidine/demerol tapentadol
steroid/corticosteroid: prednisolone/pred prednisone dexamethasone/decadron hydrocortisone
  methylprednisolone/medrol/solu-medrol
ppi/proton_pump_inhibitor: omeprazole/prilosec/losec lansoprazole/prevacid pantoprazole/protonix/somac
  esomeprazole/nexium dexlansoprazole/dexilant rabeprazole/aciphex/pariet
antibiotic/abx,penicillin/pcn: amoxicillin/amoxil/amox/amoxycillin ampicillin flucloxacillin/fluclox
  dicloxacillin amoxicillin-clavulanate/co-amoxiclav/coamoxiclav/augmentin
  phenoxymethylpenicillin/pen_v/penicillin_v piperacillin/tazocin/zosyn/pip-tazo/piperacillin-tazobactam
  benzylpenicillin
antibiotic,cephalosporin: cefalexin/cephalexin/keflex ceftriaxone/rocephin cefuroxime cefazolin/ancef
  cefdinir
antibiotic,macrolide: azithromycin/zithromax/z-pak clarithromycin/biaxin erythromycin
antibiotic,quinolone/fluoroquinolone: ciprofloxacin/cipro levofloxacin/levaquin moxifloxacin
antibiotic,sulfa/sulfonamide/sulphonamide: co-trimoxazole/bactrim/septra/septrin/tmp-smx/sulfamethoxazole
antibiotic: doxycycline/doxy trimethoprim nitrofurantoin/macrobid metronidazole/flagyl clindamycin
  gentamicin vancomycin/vanc/vanco meropenem linezolid/zyvox fosfomycin/monurol ertapenem/invanz
  daptomycin/cubicin teicoplanin aztreonam pivmecillinam fidaxomicin/dificid minocycline/minocin
antidepressant,ssri: sertraline/zoloft fluoxetine/prozac citalopram/celexa escitalopram/lexapro
  paroxetine/paxil
antidepressant: venlafaxine/effexor duloxetine/cymbalta mirtazapine/remeron bupropion/wellbutrin trazodone
  amitriptyline/elavil nortriptyline/pamelor vilazodone/viibryd doxepin phenelzine
antipsychotic: quetiapine/seroquel olanzapine/zyprexa risperidone/risperdal aripiprazole/abilify
  clozapine/clozaril haloperidol/haldol lurasidone/latuda cariprazine/vraylar ziprasidone/geodon
  paliperidone/invega brexpiprazole/rexulti lumateperone/caplyta amisulpride zuclopenthixol/clopixol
  flupentixol/depixol
aromatase_inhibitor: letrozole/femara anastrozole/arimidex exemestane/aromasin
hypnotic/sleeping_tablet/sleeping_pill: zolpidem/ambien zopiclone eszopiclone/lunesta
her2_therapy/anti-her2: trastuzumab/herceptin pertuzumab/perjeta
gabapentinoid: gabapentin/neurontin pregabalin/lyrica
antiemetic: ondansetron/zofran metoclopramide/reglan/maxolon domperidone/motilium cyclizine
  prochlorperazine/compazine/stemetil
benzodiazepine/benzo: diazepam/valium lorazepam/ativan alprazolam/xanax clonazepam/klonopin temazepam
  clobazam
antiepileptic/anticonvulsant: levetiracetam/keppra lamotrigine/lamictal carbamazepine/tegretol
  phenytoin/dilantin valproate/epilim/depakote/divalproex/valproic topiramate/topamax lacosamide/vimpat
  oxcarbazepine/trileptal perampanel/fycompa cenobamate/xcopri ethosuximide/zarontin primidone/mysoline
dmard/immunosuppressant/immunosuppression: methotrexate/mtx sulfasalazine hydroxychloroquine/plaquenil/hcq
  leflunomide/arava azathioprine/imuran mycophenolate/cellcept/mmf tacrolimus/prograf
  ciclosporin/cyclosporine/neoral mycophenolic/myfortic sirolimus/rapamune mercaptopurine
biologic/anti-tnf: adalimumab/humira etanercept/enbrel infliximab/remicade ustekinumab/stelara
  rituximab/rituxan secukinumab/cosentyx tocilizumab/actemra/roactemra abatacept/orencia certolizumab/cimzia
  vedolizumab/entyvio risankizumab/skyrizi golimumab/simponi guselkumab/tremfya ixekizumab/taltz
  belimumab/benlysta sarilumab/kevzara
chemotherapy/chemo: cisplatin carboplatin oxaliplatin paclitaxel/taxol docetaxel/taxotere
  capecitabine/xeloda doxorubicin cyclophosphamide fluorouracil/5-fu gemcitabine folfox folfiri
immunotherapy: pembrolizumab/keytruda nivolumab/opdivo
bisphosphonate: alendronate/alendronic/fosamax risedronate/actonel zoledronate/zoledronic/reclast/aclasta/zometa
  ibandronate/ibandronic/boniva
antihistamine: cetirizine/zyrtec loratadine/claritin/claratyne/clarityn
  fexofenadine/allegra diphenhydramine/benadryl
  chlorphenamine/piriton/allergex promethazine/phenergan hydroxyzine
inhaler: salbutamol/albuterol/ventolin/proventil/proair tiotropium/spiriva anoro incruse ipratropium/atrovent
  tiotropium-olodaterol/stiolto/spiolto duoneb combivent terbutaline/bricanyl
inhaler,inhaled_steroid/inhaled_corticosteroid/steroid_inhaler: beclometasone/beclomethasone/clenil/qvar fostair
  budesonide/pulmicort symbicort fluticasone-salmeterol/seretide/advair/wixela fluticasone/flovent/flixotide/flonase
  trelegy trimbow fluticasone-vilanterol/breo/relvar
  budesonide-glycopyrronium-formoterol/breztri/trixeo dulera flutiform
topical_steroid/steroid_cream/steroid_ointment: clobetasol/dermovate/temovate clobetasone/eumovate
  betamethasone/betnovate mometasone/elocon
laxative: senna lactulose/duphalac docusate/colace macrogol/movicol/laxido/miralax/polyethylene_glycol
  bisacodyl/dulcolax
  psyllium/metamucil/ispaghula/fybogel
contraceptive/cocp/ocp/combined_pill/the_pill: microgynon rigevidon yasmin desogestrel/cerazette/cerelle
hrt: estradiol/oestradiol/evorel/oestrogel/estrace progesterone/utrogestan
: metformin/glucophage sitagliptin/januvia linagliptin/tradjenta/trajenta pioglitazone/actos digoxin/lanoxin
  paracetamol/acetaminophen/tylenol/apap/calpol/panadol
  levothyroxine/synthroid/thyroxine/levoxyl/eltroxin/euthyrox
  carbimazole
  lithium/priadel methimazole/tapazole propylthiouracil/ptu amiodarone/cordarone/pacerone flecainide
  dronedarone/multaq ivabradine nitroglycerin/gtn/glyceryl isosorbide/imdur/ismn hydralazine
  doxazosin/cardura clonidine methyldopa ezetimibe/zetia fenofibrate
  allopurinol/zyloprim febuxostat/uloric colchicine tamsulosin/flomax finasteride/proscar
  oxybutynin/ditropan solifenacin/vesicare mirabegron/myrbetriq/betmiga sildenafil/viagra tadalafil/cialis
  montelukast/singulair theophylline famotidine/pepcid ranitidine/zantac
  loperamide/imodium
  mesalazine/mesalamine/pentasa melatonin buspirone/buspar donepezil/aricept
  memantine/namenda baclofen sumatriptan/imitrex levodopa/sinemet/madopar/co-careldopa/carbidopa-levodopa
  ropinirole/requip pramipexole/mirapex/sifrol
  cyclobenzaprine/flexeril methylphenidate/ritalin/concerta adderall
  lisdexamfetamine/vyvanse/elvanse tamoxifen/nolvadex
  denosumab/prolia isotretinoin/accutane/roaccutane leuprolide/leuprorelin/lupron/prostap
  noradrenaline/norepinephrine/levophed epinephrine/adrenaline/epipen/auvi-q/jext
  ferrous/iron_tablet/iron_supplement folic_acid
  vitamin_b12/vitamin_b_12/b12_injection/b12_inj/cyanocobalamin/hydroxocobalamin
  vitamin_d/vit_d/vitamin_d3/cholecalciferol/colecalciferol
  potassium_chloride/kcl calcium_carbonate/adcal/calcichew aciclovir/acyclovir
  valaciclovir/valacyclovir/valtrex fluconazole/diflucan terbinafine isoniazid rifampicin/rifampin
  pyridoxine/vitamin_b6/b6
  varenicline/chantix/champix naltrexone thiamine quinine emollient testosterone
  st_john's_wort/st_johns_wort/st._john's_wort fish_oil tranexamic brivaracetam/briviact zonisamide/zonegran
  vortioxetine/trintellix/brintellix desvenlafaxine/pristiq atomoxetine/strattera
  rivastigmine/exelon galantamine rizatriptan/maxalt erenumab/aimovig rimegepant/nurtec ocrelizumab/ocrevus
  natalizumab/tysabri fingolimod/gilenya glatiramer/copaxone tofacitinib/xeljanz upadacitinib/rinvoq
  baricitinib/olumiant dupilumab/dupixent omalizumab/xolair
  apremilast/otezla imatinib/gleevec/glivec osimertinib/tagrisso ibrutinib/imbruvica palbociclib/ibrance
  lenalidomide/revlimid bevacizumab/avastin goserelin/zoladex abiraterone/zytiga
  enzalutamide/xtandi bicalutamide/casodex hydroxyurea/hydroxycarbamide/hydrea evolocumab/repatha
  ranolazine/ranexa dofetilide/tikosyn dutasteride/avodart tolterodine/detrol tizanidine/zanaflex
  methocarbamol/robaxin sucralfate/carafate dicyclomine/bentyl linaclotide/linzess rifaximin/xifaxan
  oseltamivir/tamiflu paxlovid biktarvy truvada tenofovir/viread sevelamer/renvela cinacalcet/sensipar
  teriparatide/forteo phentermine medroxyprogesterone/depo-provera/provera etonogestrel/nexplanon/implanon
  levonorgestrel/mirena latanoprost/xalatan timolol epoetin/epogen darbepoetin/aranesp calcium_acetate/phoslo
  bicarbonate/bicarb calcitriol/rocaltrol prazosin/minipress midazolam/buccolam entacapone/comtan
  iron_sucrose/venofer carboxymaltose/ferinject/injectafer iron_dextran/infed prenatal_vitamin multivitamin
  magnesium_oxide valganciclovir/valcyte atovaquone/mepron nystatin dolutegravir/tivicay descovy triumeq dovato
  entecavir/baraclude epclusa mavyret ethambutol pyrazinamide pegfilgrastim/neulasta filgrastim/neupogen
  calcipotriol/calcipotriene/dovonex tretinoin/retin-a adapalene/differin benzoyl_peroxide acitretin
  mupirocin/bactroban neomycin pimecrolimus/elidel ursodiol/ursodeoxycholic pancrelipase/creon
  cholestyramine/colestyramine/questran mebeverine hyoscine/buscopan/scopolamine prucalopride/motegrity
  carbocisteine roflumilast/daliresp mepolizumab/nucala benralizumab/fasenra nintedanib/ofev pirfenidone/esbriet
  rasagiline/azilect selegiline amantadine rotigotine/neupro pyridostigmine/mestinon riluzole
  dimethyl_fumarate/tecfidera teriflunomide/aubagio ofatumumab/kesimpta fremanezumab/ajovy galcanezumab/emgality
  ubrogepant/ubrelvy botulinum/botox modafinil/provigil guanfacine/intuniv benztropine/cogentin procyclidine
  acamprosate/campral disulfiram/antabuse naloxone/narcan chlordiazepoxide/librium midodrine fludrocortisone/florinef
  cabergoline/dostinex desmopressin/ddavp liothyronine/cytomel raloxifene/evista romosozumab/evenity alfacalcidol
  patiromer/veltassa lokelma alirocumab/praluent inclisiran/leqvio bempedoic/nexletol icosapent/vascepa nicorandil
  cilostazol/pletal alfuzosin/uroxatral trospium vibegron/gemtesa methenamine/hiprex fulvestrant/faslodex
  ribociclib/kisqali abemaciclib/verzenio olaparib/lynparza apalutamide/erleada darolutamide/nubeqa
  degarelix/firmagon bortezomib/velcade daratumumab/darzalex temozolomide/temodar pemetrexed/alimta
  irinotecan etoposide vincristine
  aflibercept/eylea ranibizumab/lucentis bimatoprost/lumigan brimonidine/alphagan norethisterone/norethindrone
  atropine glycopyrronium/glycopyrrolate hypertonic_saline pizotifen nicotine_patch/nicotine_replacement/nrt
  acetaminophen-diphenhydramine/tylenol_pm ibuprofen-diphenhydramine/advil_pm
  clomiphene/clomid vasopressin dobutamine dexmedetomidine/precedex ketamine
"""

ALL = "all medications"
UNNAMED = "unnamed treatment"
NAMES: dict[str, str] = {}  # any name of a drug or class -> its first name
CLASSES: dict[str, frozenset[str]] = {}  # a drug -> its classes


def _enter(names: str) -> str:
    first, *others = names.replace("_", " ").split("/")
    NAMES.update(dict.fromkeys((first, *others), first))
    return first


for _line in _TABLE.replace("\n  ", " ").strip().splitlines():
    _heads, _members = _line.split(":")
    _classes = frozenset(_enter(each) for each in _heads.replace(" ", "").split(",") if each)
    CLASSES.update(dict.fromkeys(map(_enter, _members.split()), _classes))

# Of each of these groups a patient takes one drug at a time, so a new one may have replaced the old.
ONE_AT_A_TIME = (
    {"ace inhibitor", "arb"},
    *(
        {_enter(name)}
        for name in """anticoagulant p2y12 beta_blocker calcium_channel_blocker thiazide statin sulfonylurea
        sglt2 glp-1 nsaid ppi ssri antipsychotic biologic bisphosphonate contraceptive aromatase_inhibitor
        hypnotic gabapentinoid basal_insulin mealtime_insulin""".split()
    ),
)
CLASS_NAMES = frozenset({ALL}).union(*CLASSES.values())
# The stems that the WHO gives to generic names.
STEMS = {
    "pril": "ace inhibitor",
    "sartan": "arb",
    "olol": "beta blocker",
    "vastatin": "statin",
    "xaban": "anticoagulant",
    "prazole": "ppi",
    "cillin": "penicillin",
    "floxacin": "quinolone",
    "gliflozin": "sglt2",
    "azepam": "benzodiazepine",
    "dipine": "calcium channel blocker",
    "profen": "nsaid",
    "coxib": "nsaid",
    "parin": "anticoagulant",
    **dict.fromkeys(
        """mab tinib ciclib parib mycin cycline conazole gliptin glutide triptan setron dronate
        ovir avir lukast terol oxetine apine zosin thiazide semide platin taxel rubicin lutamide
        olone asone onide tidine fibrate gepant limus racetam caine
        onidine zolamide oprost idazole promazine pramine triptyline peridol barbital
        codone thiazine fungin curium curonium apsone pofol quine zomib lidomide
        trexed citabine mustine lisib toclax rafenib sentan
        buvir asvir vudine grastim poetin parinux relin relix dronic afil fenacin tropium
        formin glitazone glinide penem bactam oxacin bendazole afine azolam""".split(),
        "",
    ),
}
