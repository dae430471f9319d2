papers <- tc_generate(200)
quietly <- function(...) tc_predict(papers, "jaccard", quiet = TRUE, ...)

# Notes are messages, and errors are conditions that spell options as R does.
expect_message(tc_describe(papers), "Read 200 papers")
expect_silent(found <- tc_describe(papers, quiet = TRUE))
expect_true(any(startsWith(tc_notes(found), "Read 200 papers")))
said <- capture.output(slow <- tc_embed(papers, "gcn:epochs=300"), type = "message")
expect_identical(said, tc_notes(slow))
expect_error(quietly(per_author = 0), "`per_author` takes", class = "tiecast_usage_error")
expect_error(tc_predict(tempfile()), class = "tiecast_input_error")
expect_error(tc_predict(papers[0, ], quiet = TRUE), "empty", class = "tiecast_error")
expect_error(tc_predict(data.frame(), quiet = TRUE), class = "tiecast_input_error")
expect_error(tc_predict(papers, "katz:steps=inf,beta=0.9", quiet = TRUE),
             class = "tiecast_fit_error")
for (wrong in list(list(author = character()), list(top = NA), list(exact_names = "no"),
                   list(top = list(1)), list(nodes = 3), list(targets = character()))) {
  expect_error(do.call(quietly, wrong), class = "tiecast_error")
}
negative <- data.frame(source = c("a", "b"), target = c("b", "c"), weight = c(1, -1))
expect_error(tc_predict(negative), "<data>, row 2:")

# A model answers later questions, and a sweep is a list.
model <- tc_fit(papers, "jaccard", quiet = TRUE)
expect_identical(tc_predict(model, quiet = TRUE)$target, quietly()$target)
expect_true(file.exists(tc_fit(papers, "katz", output = factor(tempfile()), quiet = TRUE)$model))
expect_identical(tc_predict(model = model$model, quiet = TRUE)$target, quietly()$target)
swept <- tc_evaluate(papers, "katz", sweep = list(beta = c(0.01, 0.1)), quiet = TRUE)
expect_identical(swept$method[1:2], c("katz:beta=0.01", "katz:beta=0.1"))

# Figures are those that the command writes, and show in the viewer and in R Markdown.
folder <- tempfile()
tc_describe(papers, figures = folder, quiet = TRUE)
figures <- tc_figures(found)
expect_identical(sort(paste0(figures$name, ".svg")), list.files(folder, "svg$"))
expect_error(tc_figures(found, "none"), "degrees")
viewer <- function(page) cat("The viewer got", sum(grepl("<svg", readLines(page))))
expect_stdout(print(tc_figures(found, "degrees"), viewer = viewer), "The viewer got 1")
home <- setwd(folder)
knitted <- knitr::knit(text = "```{r}\ntc_figures(found, 'degrees')\n```", quiet = TRUE)
expect_identical(readLines(regmatches(knitted, regexpr("[^(\"]*[.]svg", knitted)))[1:3],
                 readLines("degrees.svg")[1:3])
setwd(home)
saved <- unserialize(serialize(tc_describe(papers, quiet = TRUE), NULL))
expect_identical(tc_tables(saved)$hubs, tc_tables(found)$hubs)
expect_error(tc_figures(saved), "saved result")

# A long call shows progress, stops at Ctrl-C, and leaves no file.
folder <- tempfile()
dir.create(folder)
settings <- options(tiecast.progress = TRUE)
shown <- tempfile()
watcher <- "timeout 100 sh -c 'until grep -qs %% %s; do sleep 0.1; done; kill -INT %d'"
system(sprintf(watcher, shown, Sys.getpid()), wait = FALSE)
capture.output(file = shown, type = "message", stopped <- tryCatch({
  tc_embed(papers, "gcn:epochs=100000", output = file.path(folder, "vectors.csv"))
}, interrupt = function(condition) "stopped"))
options(settings)
expect_identical(stopped, "stopped")
expect_true(any(grepl(": [0-9]+%", readLines(shown, warn = FALSE))))
expect_identical(list.files(folder, all.files = TRUE, no.. = TRUE), character())
expect_identical(nrow(quietly(top = 3)), 3L)
