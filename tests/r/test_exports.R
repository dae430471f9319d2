# Real exports, reshaped as bibliometrix and openalexR document, are read as the files are.
library(tiecast)
data <- file.path(Sys.getenv("TIECAST_SHARED", "../../../shared"), "data", "exports")
if (!dir.exists(data) && !nzchar(Sys.getenv("CI"))) exit_file("TIECAST_SHARED is absent")

figures_of <- function(source, group = function(people) toupper(people$country)) {
  figures <- tc_details(tc_describe(source, quiet = TRUE))
  c(figures[c("papers", "authors", "links", "first_year", "last_year")],
    table(group(tc_authors(source, quiet = TRUE))))
}
in_capitals <- function(frame) data.frame(lapply(frame, toupper))

lines <- readLines(file.path(data, "wos-plain-bibliometrix.txt"), warn = FALSE, encoding = "UTF-8")
tags <- substr(lines, 1, 2)
tags <- tags[cummax(seq_along(tags) * (tags != "  "))]
paper <- factor(cumsum(tags == "PT"), seq_len(sum(tags == "PT")))
separators <- c(AU = ";", AF = ";", CR = ";", TI = " ", SO = " ", C1 = " ", C3 = " ", PY = " ",
                EA = " ", DI = " ", UT = " ", DT = " ", EM = " ", OI = " ", DE = " ", ID = " ")
wos <- in_capitals(Map(function(tag, separator) {
  c(tapply(substring(lines[tags == tag], 4), paper[tags == tag], paste, collapse = separator))
}, names(separators), separators))
wos <- transform(wos, AU = gsub(",", "", AU), PY = as.numeric(PY), C1raw = C1,
                 C1 = gsub(".", ".;", gsub("\\[.*?\\]", "", C1), fixed = TRUE))
expect_equal(figures_of(wos), figures_of(file.path(data, "wos-plain-bibliometrix.txt")))

scopus <- read.csv(file.path(data, "scopus-bibx.csv"), check.names = FALSE,
                   colClasses = "character", fileEncoding = "UTF-8-BOM")
renamed <- c(Authors = "AU", "Author full names" = "AF", Title = "TI", Year = "PY", DOI = "DI",
             "Source title" = "SO", Affiliations = "C1", "Authors with affiliations" = "C1_raw",
             EID = "UT")
known <- names(scopus) %in% names(renamed)
names(scopus)[known] <- renamed[names(scopus)[known]]
scopus <- in_capitals(scopus)
scopus$AU <- gsub("[.,]", "", scopus$AU)
expect_equal(figures_of(scopus), figures_of(file.path(data, "scopus-bibx.csv")))

works <- jsonlite::fromJSON(file.path(data, "openalex-api-2023.json"))
works <- if (is.data.frame(works)) works else works$results
works$authorships <- lapply(works$authorships, function(team) {
  if (length(team) == 0) return(NA)
  list2DF(c(team$author, team["author_position"], list(affiliations = team$institutions)))
})
works <- works[c("id", "title", "doi", "publication_year", "type", "authorships")]
# openalexR leaves out the countries of addresses that have no institution.
placed <- function(people) nzchar(people$institution)
expect_equal(figures_of(works, placed),
             figures_of(file.path(data, "openalex-api-2023.json"), placed))
