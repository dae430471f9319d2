plain <- function(x) list2DF(c(x))
ranked <- function(data, ...) plain(tc_predict(data, "jaccard", top = 40, quiet = TRUE, ...))
as_papers <- function(data, ...) {
  path <- tempfile(fileext = ".csv")
  tc_convert(data, output = path, quiet = TRUE, ...)
  read.csv(path, encoding = "UTF-8")
}
papers <- tc_generate(200)
path <- tempfile(fileext = ".csv")
write.csv(papers, path, row.names = FALSE)
expected <- ranked(path)
expect_equal(nrow(expected), 40)

# Text, factors, list columns, dates, long form and several inputs are all the same papers.
teams <- strsplit(papers$authors, "; ")
expect_identical(ranked(papers), expected)
expect_identical(ranked(list2DF(lapply(papers, factor))), expected)
expect_identical(ranked(data.frame(authors = I(teams), year = papers$year)), expected)
expect_identical(ranked(data.frame(authors = I(lapply(teams, factor)), papers["year"])), expected)
expect_identical(ranked(transform(papers, year = as.Date(paste0(year, "-06-01")))), expected)
rows <- rep(seq_along(teams), lengths(teams))
expect_identical(ranked(cbind(papers[rows, c("paper", "year")], author = unlist(teams))), expected)
expect_identical(ranked(split(papers, papers$year > 2010)), expected)
expect_identical(ranked(list(papers[1:9, ], path)), expected)

# NA is a gap, in a cell or in a list. Numbers keep their digits.
gaps <- list2DF(list(
  authors = list(c("Ana Adler", NA, "Bo Brandt"), NULL, NA, c("Bo Brandt", "Cy Cole")),
  year = c(2020L, 2021L, 2021L, NA)
))
details <- tc_details(tc_describe(gaps, quiet = TRUE))
expect_equal(c(details$authors, details$links, details$undated_papers), c(3, 2, 1))
expect_identical(tc_authors(gaps, quiet = TRUE)$last_year, c(2020L, 2020L, NA))
ids <- data.frame(from = c(1e5, 57000000101), to = c(57000000101, 3))
expect_identical(unlist(ranked(ids, author = 1e5)[1:2], use.names = FALSE), c("100000", "3"))
long <- c("1234567890123456", "1234567890123457")
numbered <- data.frame(authors = I(lapply(as.numeric(long), c, 3)))
expect_identical(ranked(numbered, author = as.numeric(long[1]))$target, long[2])

# Text in any declared encoding is the same name, and comes back as UTF-8.
name <- "J\u00fcrg M\u00fcller"
links <- data.frame(source = c(name, iconv(name, "UTF-8", "latin1")),
                    target = c("\u674e\u660e", "Bo"))
expect_identical(ranked(links)$common_coauthors, name)
expect_identical(Encoding(ranked(links, author = "Bo")$target), "UTF-8")
links$source[2] <- "J\xfcrg"
expect_error(ranked(links), "not UTF-8", class = "tiecast_input_error")

# Side tables
one <- expected[1, ]
expect_identical(ranked(papers, author = one$source, targets = factor(one$target))$score, one$score)
pairs <- tc_predict(papers, "jaccard", pairs = expected[5:1, 1:2], quiet = TRUE)
expect_equal(pairs$score, expected$score[5:1], tolerance = 1e-6)
renamed <- data.frame(label = expected$source[1], "replace by" = "Zed Zorn", check.names = FALSE)
expect_true("Zed Zorn" %in% tc_authors(papers, thesaurus = renamed, quiet = TRUE)$author)

# bibliometrix, from Web of Science: only C1raw says whose each address is.
wos <- data.frame(
  AU = c("ADLER A;BRANDT B", "BRANDT B;COLE C"),
  AF = c("ADLER, ANA;BRANDT, BO", "BRANDT, BO;COLE, CY"),
  CR = c("none", "SMITH J, 2001, NATURE, V1, P2"), TI = c("TIDES", "WAVES"), SO = "OCEANS",
  PY = c(2020, 2021), DI = NA, UT = c("WOS1", "WOS2"), DB = "ISI", TI_raw = c("Tides", "Waves"),
  C1 = c("UNIV OSLO, OSLO, NORWAY.;  UNIV GHENT, GHENT, BELGIUM.;", NA),
  C1raw = c("[ADLER, ANA] UNIV OSLO, OSLO, NORWAY. [BRANDT, BO] UNIV GHENT, GHENT, BELGIUM.", NA),
  row.names = c("ADLER A, 2020, OCEANS", "BRANDT B, 2021, OCEANS")
)
class(wos) <- c("bibliometrixDB", "data.frame")
read <- as_papers(wos)
expect_identical(toupper(read$countries[1]), "NORWAY; BELGIUM")
expect_identical(toupper(read$institutions[1]), "UNIV OSLO; UNIV GHENT")
expect_identical(read$title, c("Tides", "Waves"))
expect_identical(read$references[1], "")
expect_identical(toupper(ranked(wos)$common_coauthors), "BRANDT, BO")
expect_identical(nrow(ranked(wos[c("AU", "PY")])), 1L)
older <- data.frame(AU = "SMITH JA;LI B", AF = c("SMITH, JA;LI, BO", "SMITH, JOHN ARTHUR;LI, BO"),
                    PY = 2000:2001)
expect_identical(sort(tc_authors(older, quiet = TRUE)$author), c("LI, BO", "SMITH, JOHN ARTHUR"))
spelled_out <- data.frame(AU = "LI BO;SMITH JAMES", AF = "LI, BO;SMITH, JAMES")
expect_true("LI, BO" %in% tc_authors(spelled_out, quiet = TRUE)$author)

# From Scopus and from OpenAlex, its ids keep namesakes apart.
scopus <- data.frame(
  AU = c("ADLER A; LI B", "LI B; COLE C"),
  AF = c("ADLER, ANA (101); LI, BO (102)", "LI, BO (103); COLE, CY (104)"),
  "Author(s) ID" = c("101; 102", "103; 104"), TI = c("TIDES", "WAVES"), PY = 2020, DB = "SCOPUS",
  C1 = c("UNIV OSLO, NORWAY;UNIV GHENT, BELGIUM", ""),
  C1_raw = c("ADLER A., UNIV GHENT, BELGIUM; LI B., UNIV OSLO, NORWAY", "")
)
expect_identical(nrow(tc_authors(scopus, quiet = TRUE)), 4L)
expect_identical(toupper(as_papers(scopus)$countries[1]), "BELGIUM; NORWAY")
from_openalex <- data.frame(
  id_oa = c("W1", "W2"), AU = c("ANA ADLER;BO LI", "BO LI;CY COLE"), AU_ID = c("A1;A2", "A3;A4"),
  TI = c("TIDES", "WAVES"), PY = 2020, DB = "OPENALEX"
)
expect_identical(nrow(tc_authors(from_openalex, quiet = TRUE)), 4L)

# openalexR, version 2 and then version 1
site <- "https://openalex.org/"
places <- data.frame(display_name = c("University of Oslo", "Ghent University"),
                     country_code = c("NO", "BE"))
team <- function(ids, names, at) {
  list2DF(list(id = paste0(site, ids), display_name = names, author_position = c("first", "last"),
               affiliations = lapply(at, function(rows) places[rows, ]),
               affiliation_raw = c(NA, NA)))
}
works <- list2DF(list(
  id = paste0(site, c("W1", "W2", "W3")), title = c("Tides", "Waves", NA),
  authorships = list(team(c("A1", "A2"), c("Ana Adler", "Bo Li"), list(1:2, 2)),
                     team(c("A3", "A1"), c("Bo Li", "A. Adler"), list(integer(), 1)), NA),
  publication_date = as.Date(rep("2020-02-02", 3)), publication_year = 2020:2022,
  source_display_name = rep("Oceans", 3), referenced_works = list(NA, paste0(site, "W1"), NA),
  keywords = list(data.frame(display_name = c("tide", "sea"), score = 1), NA, NA)
))
class(works) <- c("tbl_df", "tbl", "data.frame")
read <- as_papers(works)
expect_identical(read$year, 2020:2021)
expect_identical(nrow(tc_authors(works, quiet = TRUE)), 3L)
expect_identical(read$institutions[1], "University of Oslo|Ghent University; Ghent University")
expect_identical(c(read$venue[1], read$keywords[1]), c("Oceans", "tide; sea"))
expect_identical(read$references[2], "W1")
older <- list2DF(list(id = "W1", display_name = "T", publication_year = 2020, author = list(
  data.frame(au_id = paste0(site, c("A1", "A2")), au_display_name = "Bo Li",
             institution_display_name = c(NA, "Ghent University"))
)))
expect_identical(sort(tc_authors(older, quiet = TRUE)$institution), c("", "Ghent University"))
expect_identical(tc_details(tc_describe(older, quiet = TRUE))$links, 1L)
