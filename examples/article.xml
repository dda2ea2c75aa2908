<?xml version="1.0" encoding="UTF-8"?>
<!-- A FICTIONAL article, written as a sample for Nutgraf. The drug, the trial and all its figures are invented. -->
<article article-type="research-article">
<front><article-meta>
<title-group><article-title>Velmarin for night cramps in adults on haemodialysis: a fictional randomised trial</article-title></title-group>
<pub-date><year>2026</year></pub-date>
<abstract>
<sec><title>Background</title><p>Night cramps disturb the sleep of many people on haemodialysis. We tested whether velmarin, a fictional drug, prevents them.</p></sec>
<sec><title>Methods</title><p>In a double-blind trial at six dialysis units, 240 adults were randomly assigned to velmarin 20 mg or placebo at bedtime for 12 weeks. The primary outcome was the number of night cramps per week.</p></sec>
<sec><title>Results</title><p>At 12 weeks the velmarin group had 2.1 fewer night cramps per week than the placebo group (95% CI 1.3 to 2.9). Sleep quality improved, but quality of life did not differ. Dizziness was more common with velmarin.</p></sec>
<sec><title>Conclusions</title><p>Velmarin reduced night cramps and improved sleep in adults on haemodialysis, at the cost of more dizziness.</p></sec>
</abstract>
<kwd-group><kwd>velmarin</kwd><kwd>night cramps</kwd><kwd>haemodialysis</kwd><kwd>sleep quality</kwd></kwd-group>
</article-meta></front>
<body>
<sec><title>Introduction</title>
<p>Night cramps affect about half of all people with chronic kidney disease (CKD) who receive haemodialysis <xref ref-type="bibr" rid="r1">[1]</xref>. They are painful, they break sleep, and they lead some patients to shorten their dialysis sessions. Quinine was once the usual treatment, but it can cause dangerous arrhythmias. Stretching and changes to the dialysate help only a minority.</p>
<p>Velmarin is an oral drug that lowers the excitability of motor nerves. An earlier open study of 30 patients reported that cramps fell by 70% <xref ref-type="bibr" rid="r2">[2]</xref>. However, that study had no control group. The aim of this trial was to determine whether velmarin reduces night cramps in adults on haemodialysis.</p>
</sec>
<sec><title>Methods</title>
<sec><title>Design and participants</title>
<p>We conducted a randomised, double-blind, placebo-controlled trial at six dialysis units. Adults with CKD were eligible if they had received haemodialysis for at least three months and had four or more night cramps a week. We excluded people who took quinine or had liver disease. The ethics committee of each unit approved the protocol, and all participants gave written informed consent.</p>
<p>A total of 240 participants were randomly assigned to velmarin 20 mg or matching placebo at bedtime for 12 weeks. The allocation sequence was made by computer in blocks of four. Participants, nurses and analysts did not know the allocation.</p>
</sec>
<sec><title>Outcomes and analysis</title>
<p>The primary outcome was the number of night cramps per week at 12 weeks, recorded in a diary. Secondary outcomes were sleep quality, quality of life and adverse events. We compared the groups by linear regression, adjusted for the baseline value and the unit. All analyses followed the intention-to-treat principle.</p>
</sec>
</sec>
<sec><title>Results</title>
<p>Of 412 people screened, 240 were randomised and 226 completed the trial. Their mean age was 63 years, and 44% were women. Baseline characteristics are shown in Table 1.</p>
<p>At 12 weeks, participants had 3.2 night cramps per week with velmarin and 5.3 with placebo (adjusted difference 2.1, 95% CI 1.3 to 2.9; p &lt; 0.001). This effect was similar in people with and without type 2 diabetes. Sleep quality improved more with velmarin than with placebo (difference 1.8 points, 95% CI 0.9 to 2.7). Quality of life did not differ between the groups (p = 0.41).</p>
<p>Dizziness was reported by 17 participants (14%) on velmarin and 6 (5%) on placebo. No arrhythmia was seen in either group. Serum potassium and magnesium did not change.</p>
</sec>
<sec><title>Discussion</title>
<p>In this trial, velmarin prevented about two night cramps a week. The effect is smaller than the open study suggested <xref ref-type="bibr" rid="r2">[2]</xref>, probably because cramps also became less frequent with placebo. Better sleep did not translate into better quality of life, which has many other determinants in CKD.</p>
<p>Our trial has limitations. Cramps were counted by the participants themselves. Twelve weeks is also too short to show whether dizziness leads to falls.</p>
</sec>
<sec><title>Conclusions</title>
<p>Velmarin reduced night cramps and improved sleep quality in adults on haemodialysis, but it caused more dizziness than placebo. Longer trials should measure falls before it is used widely.</p>
</sec>
<sec><title>Funding</title><p>None: this article is fiction.</p></sec>
</body>
<back><ref-list>
<ref id="r1"><mixed-citation>A fictional survey of cramps in dialysis units.</mixed-citation></ref>
<ref id="r2"><mixed-citation>A fictional open study of velmarin.</mixed-citation></ref>
</ref-list></back>
</article>
