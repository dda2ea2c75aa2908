<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><DateRevised><Year>2024</Year></DateRevised><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2020 Jan-Feb</MedlineDate></PubDate></JournalIssue><Title>Invented Trials</Title></Journal>
<ArticleTitle>A rinse of 50 µg.</ArticleTitle>
<Abstract><AbstractText Label="AIM"><b>To test a new rinse.</b></AbstractText><AbstractText Label="RESULTS">Counts of <i>S. mutans</i> fell by half.</AbstractText>
<CopyrightInformation>© 2020 The Authors.</CopyrightInformation></Abstract></Article>
<KeywordList><Keyword>caries</Keyword><Keyword>oral health</Keyword></KeywordList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.0000/rinse</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.0000/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>Teeth</BookTitle><PubDate><Year>2019</Year></PubDate></Book></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
