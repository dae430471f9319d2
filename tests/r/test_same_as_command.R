# Every command in the registry gives the same in R as on the command line.
library(tiecast)
command <- Sys.getenv("TIECAST_COMMAND")
mock <- Sys.getenv("OPENALEX_MOCK")
stopifnot(startsWith(mock, "http://127.0.0.1:"))
folder <- tempfile()
dir.create(file.path(folder, "studies"), recursive = TRUE)
home <- setwd(folder)

tc_fetch(source = c("0138-9130", "1751-157X"), base_url = mock, output = "papers.csv", quiet = TRUE)
papers <- read.csv("papers.csv", check.names = FALSE, encoding = "UTF-8")
tc_convert(papers[1:80, ], output = "studies/inf1990-2004.net", quiet = TRUE)
tc_convert(papers[81:160, ], output = "studies/inf2005-2009.net", quiet = TRUE)

# Any command that has one of these options gets it, so that a new command seldom needs a line here.
by_option <- list(base_url = mock, threads = 1, seed = 3, terms = "edges + nodematch(country)",
                  text = "tides and storms", papers = 50)
by_command <- list(
  predict = list(per_author = 2), embed = list(method = "gcn:epochs=3"),
  evaluate = list(method = c("auto", "katz"), split_year = c(2018, 2020)),
  fetch = list(institution = "01north11", since = 2020),
  profile = list(author = sub(";.*", "", papers$authors[1])),
  fit = list(output = "model"), reproduce = list(data = "studies", output = "reports")
)

run_command <- function(name, keywords, ...) {
  words <- Map(function(keyword, value) {
    if (keyword == "data") value else paste0("--", chartr("_", "-", keyword), "=", value)
  }, names(keywords), keywords)
  printed <- system2(command, shQuote(c(name, unlist(words), "--quiet", ...)), stdout = TRUE)
  stopifnot(is.null(attr(printed, "status")))
  `Encoding<-`(printed, "UTF-8")
}

timeless <- function(x) {
  if (is.data.frame(x)) x <- c(x)
  if (!is.list(x)) return(x)
  lapply(if (is.null(names(x))) x else x[!grepl("^seconds$|_s$", names(x))], timeless)
}

as_csv <- function(table) {
  text <- capture.output(write.csv(table, row.names = FALSE, na = ""))
  timeless(read.csv(text = text, check.names = FALSE))
}

take_table <- function() {
  on.exit(unlink("table.csv"))
  lines <- readLines("table.csv")
  # A file's further tables follow an empty line.
  timeless(read.csv(text = lines[cumsum(lines == "") == 0], check.names = FALSE))
}

# The command's JSON holds the summary, and any tables that are streamed.
under_key <- function(key, found, expected) {
  if (key %in% names(tc_details(found))) {
    return(list(ours = timeless(tc_details(found)[[key]]), theirs = timeless(expected[[key]])))
  }
  list(ours = as_csv(tc_tables(found)[[key]]), theirs = as_csv(expected[[key]]))
}

usage <- system2(command, "--help", stdout = TRUE)
listed <- usage[-seq_len(grep("^subcommands", usage, ignore.case = TRUE))]
commands <- trimws(regmatches(listed, regexpr("^  (?!tiecast)[a-z-]+", listed, perl = TRUE)))
# The app serves a browser until it is stopped, and is in no registry.
commands <- setdiff(commands, "app")
expect_identical(sort(commands), sort(names(tiecast:::declared)))

for (name in commands) {
  in_r <- getExportedValue("tiecast", paste0("tc_", name))
  help <- system2(command, c(name, "--help"), stdout = TRUE)
  flags <- regmatches(help, regexpr("^ {2,10}(-\\w, *)?--[a-z-]+", help))
  flags <- chartr("-", "_", sub(".*--", "", flags))
  expect_identical(setdiff(flags, names(formals(in_r))), c("help", "json"), info = name)

  keywords <- c(list(data = "papers.csv", output = "table.csv"), by_option)
  keywords <- keywords[names(keywords) %in% names(formals(in_r))]
  keywords <- modifyList(keywords, c(list(), by_command[[name]]))
  expected <- jsonlite::fromJSON(run_command(name, keywords, "--json"))
  tabled <- identical(keywords[["output"]], "table.csv")
  expected_table <- if (tabled) take_table()
  if (identical(keywords[["data"]], "papers.csv")) keywords$data <- papers
  found <- do.call(in_r, c(keywords, quiet = TRUE))
  expect_true(is.data.frame(found) && nrow(found) > 0, info = name)
  if (tabled) expect_identical(take_table(), expected_table, info = name)
  returned <- lapply(Filter(nrow, tc_tables(found)), as_csv)
  # Where a returned table has the file's columns, it has its values too.
  for (table in Filter(function(x) identical(names(x), names(expected_table)), returned)) {
    rows <- seq_along(table[[1]])
    expect_equal(table, as_csv(list2DF(expected_table)[rows, ]), tolerance = 1e-6, info = name)
  }

  for (key in setdiff(names(expected), "seconds")) {
    both <- under_key(key, found, expected)
    expect_equal(both$ours, both$theirs, tolerance = 1e-6, info = paste(name, key))
  }
}

found <- tc_fetch(find_institution = "Eastport", base_url = mock)
expect_identical(c(found$ror, found$id), c(NA, "I4"))
expect_error(tc_fetch(search = "zebra", output = "none.jsonl", base_url = mock), "no works",
             class = "tiecast_input_error")
expect_identical(paste("tiecast", packageVersion("tiecast")), system2(command, "--version", TRUE))
setwd(home)
