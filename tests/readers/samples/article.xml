<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) v1.2//EN" "JATS-archivearticle1.dtd">
<article><front><journal-meta><journal-title>Invented Trials</journal-title></journal-meta>
<article-meta><article-id pub-id-type="pmc">1</article-id><article-id pub-id-type="doi">10.0000/rinse</article-id>
<title-group><article-title>A rinse against <italic>S. mutans</italic></article-title></title-group>
<pub-date><year>2020</year></pub-date><abstract><p>A rinse halved the counts.</p></abstract>
<kwd-group><kwd>caries</kwd></kwd-group></article-meta></front>
<body><sec><title>Introduction</title><p>Caries is common [<xref ref-type="bibr" rid="r1">1</xref>].</p></sec>
<sec><title>Methods</title><p>We gave 50&nbsp;µg to 10<sup>5</sup> cells.</p>
<fig><caption><p>The rinse.</p></caption></fig></sec>
<sec><title>Funding</title><p>None.</p></sec></body>
<back><ref-list><ref id="r1">An older paper.</ref></ref-list></back></article>
