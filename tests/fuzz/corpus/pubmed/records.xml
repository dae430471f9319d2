<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID Version="1">11</PMID><DateRevised><Year>2024</Year></DateRevised><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2020 Jan-Feb</MedlineDate></PubDate></JournalIssue><Title>Sea Letters</Title></Journal>
<ArticleTitle>Tides in <i>small</i> basins</ArticleTitle><ELocationID EIdType="doi" ValidYN="Y">10.5555/a</ELocationID>
<Abstract><AbstractText Label="AIM">Small basins.</AbstractText><AbstractText>Small tides.</AbstractText></Abstract>
<AuthorList CompleteYN="Y">
<Author ValidYN="Y"><LastName>Adler</LastName><ForeName>Ana</ForeName><Initials>A</Initials><AffiliationInfo><Affiliation>Univ Oslo, Oslo, Norway.</Affiliation></AffiliationInfo></Author>
<Author ValidYN="N"><LastName>Brant</LastName><ForeName>Bo</ForeName></Author>
<Author><CollectiveName>Tidewatch</CollectiveName></Author>
<Author><LastName>Brandt</LastName><ForeName>Bo</ForeName><AffiliationInfo><Affiliation>Univ Kiel, Kiel, Germany.</Affiliation></AffiliationInfo></Author>
</AuthorList></Article><KeywordList><Keyword>tides</Keyword><Keyword>basins</Keyword></KeywordList>
<CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList>
<InvestigatorList><Investigator><LastName>Dunn</LastName><ForeName>Di</ForeName></Investigator></InvestigatorList></MedlineCitation>
<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/z</ArticleId><ArticleId IdType="pubmed">12</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>Waves</BookTitle><PubDate><Year>2021</Year></PubDate>
<AuthorList Type="editors"><Author><LastName>Dunn</LastName><ForeName>Di</ForeName></Author></AuthorList></Book>
<AuthorList Type="authors"><Author><LastName>Adler</LastName><ForeName>Ana</ForeName></Author><Author><LastName>Cole</LastName><ForeName>Cy</ForeName></Author></AuthorList></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
