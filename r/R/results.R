found_in <- function(x) {
  if (is.null(attr(x, "tiecast"))) refuse("usage", "This is no whole result of a tc_ function.")
  attr(x, "tiecast")
}

tc_tables <- function(x) found_in(x)$tables

tc_details <- function(x) found_in(x)$summary

tc_notes <- function(x) found_in(x)$notes

tc_figures <- function(x, name = NULL, quiet = FALSE) {
  found <- found_in(x)
  if (is.null(found$figures)) {
    .Call(native_attend, found$handle, "draw")
    found$figures <- await(found$handle, quiet)$tables$figures
  }
  figures <- found$figures
  if (!all(name %in% figures$name)) refuse("usage", "The figures are: ", toString(figures$name))
  if (!is.null(name)) figures <- figures[match(name, figures$name), ]
  structure(figures, class = c("tiecast_figures", "data.frame"))
}

print.tiecast_figures <- function(x, ..., viewer = getOption("viewer", browseURL)) {
  cat(sprintf("%s: %s. %s\n", x$name, x$title, x$caption), sep = "")
  if (nrow(x) > 0 && (interactive() || !missing(viewer))) {
    page <- tempfile("figures", fileext = ".html")
    writeLines(c("<!doctype html><meta charset=utf-8>", paste("<p>", x$svg)), page, useBytes = TRUE)
    viewer(page)
  }
  invisible(x)
}

knit_print.tiecast_figures <- function(x, ...) { # nolint: object_name_linter.
  paths <- tempfile(knitr::fig_path(x$name), ".", rep(".svg", nrow(x)))
  for (i in seq_along(paths)) {
    dir.create(dirname(paths[i]), showWarnings = FALSE, recursive = TRUE)
    writeLines(x$svg[i], paths[i], useBytes = TRUE)
  }
  knitr::include_graphics(paths)
}
