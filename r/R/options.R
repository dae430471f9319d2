refuse <- function(kind, ...) {
  stop(errorCondition(paste0(...), class = c(sprintf("tiecast_%s_error", kind), "tiecast_error")))
}

flag_text <- function(value, option) {
  if (!isTRUE(value) && !isFALSE(value)) refuse("usage", option$shown, " takes TRUE or FALSE.")
  "yes"[value]
}

option_texts <- function(value, option) {
  if (option$placeholder == "FORMULA") value <- unlist(lapply(c(value), terms_text))
  if (is.list(value) && grepl("=", option$placeholder)) {
    value <- paste0(names(value), "=", vapply(value, joined, "", ","))
  }
  if (!is.atomic(value) || length(value) == 0 || anyNA(value)) {
    refuse("usage", option$shown, " takes text or numbers, and cannot be empty or NA.")
  }
  is_path <- option$kind %in% c("input", "output", "folder")
  if (is_path) path.expand(as.character(value)) else as_text(value)
}

# A model is always a file, and may stand in place of the data.
with_model <- function(given, command) {
  if (command == "fit" && is.null(given[["output"]])) given$output <- tempfile(fileext = ".tiecast")
  if (inherits(given[["data"]], "tiecast_fit") && "model" %in% names(given)) {
    given[c("model", "data")] <- list(given[["data"]], NULL)
  }
  given
}

# A list of paths and objects, under the names that messages give the objects.
input_items <- function(value, option, keyword) {
  if (length(value) == 0) refuse("input", option$shown, " is empty.")
  if (inherits(value, "tiecast_fit")) value <- value$model
  if (option$content == "authors" && is.atomic(value) && !isTRUE(file.exists(as_text(value)))) {
    value <- data.frame(author = value)
  }
  items <- if (is.vector(value)) as.list(value) else list(value)
  numbered <- if (length(items) > 1) sprintf("%s[[%d]]", keyword, seq_along(items)) else keyword
  named <- !is.null(names(items)) && !anyDuplicated(c("", names(items)))
  stats::setNames(items, sprintf("<%s>", if (named) as_text(names(items)) else numbered))
}

# Returns the path, or the name that stands for the object.
add_input <- function(x, name, option, request, two_mode) {
  if (is.character(x) && !is.matrix(x)) return(x)
  if (!is.data.frame(x)) {
    if (option$content != "data") refuse("usage", option$shown, " takes a path or a data frame.")
    graph <- graph_tables(x, option, two_mode)
    request$node_tables[[name]] <- columns_of(graph$nodes)
    x <- graph$links
  }
  request$tables[[name]] <- columns_of(x)
  name
}
