run <- function(command, given) {
  options <- declared[[command]]
  given <- with_formula(with_model(given, command))
  request <- list2env(list(arguments = list(), tables = list(), node_tables = list()))
  for (keyword in names(Filter(Negate(is.null), given[names(options)]))) {
    option <- c(options[[keyword]], shown = sprintf("`%s`", keyword))
    value <- given[[keyword]]
    if (option$kind == "input") {
      items <- input_items(value, option, keyword)
      value <- unlist(Map(add_input, items, names(items), list(option), list(request),
                          isTRUE(given[["two_mode"]])))
    }
    texts <- if (option$kind == "flag") flag_text else option_texts
    request$arguments[[option$name]] <- texts(value, option)
  }
  handle <- .Call(native_start, command, request$arguments, request$tables, request$node_tables)
  found <- await(handle, isTRUE(given[["quiet"]]))
  # A command that only writes files has no table.
  first <- c(found$tables, list(list2DF(Filter(function(x) length(x) == 1, found$summary))))[[1]]
  result <- structure(first, tiecast = found, class = c(paste0("tiecast_", command), "data.frame"))
  if (is.null(given[["output"]])) result else invisible(result)
}

# The library works on other threads, so R is free to show its news and to be interrupted.
await <- function(handle, quiet) {
  on.exit(.Call(native_attend, handle, "cancel"))
  show <- status_line(!quiet && getOption("tiecast.progress", interactive()))
  on.exit(show(""), add = TRUE)
  notes <- character()
  repeat {
    news <- jsonlite::parse_json(.Call(native_attend, handle, "poll"), simplifyVector = TRUE)
    notes <- c(notes, unlist(news$notes))
    if (!quiet) for (note in news$notes) message(show(""), note)
    if (news$done) break
    show(if (news$share < 1) sprintf("%s: %.0f%%", news$task, 100 * news$share) else "")
  }
  if (!is.null(news$error)) refuse(news$kind, news$error)
  tables <- lapply(.Call(native_attend, handle, "tables"), list2DF)
  list2env(list(tables = tables, summary = news$summary, notes = notes, handle = handle),
           parent = emptyenv())
}

status_line <- function(wanted) {
  last <- ""
  function(line) {
    if (wanted && line != last) cat("", strrep(" ", nchar(last)), line, sep = "\r", file = stderr())
    last <<- line
    NULL
  }
}
