as_text <- function(x) {
  if (is.double(x) && !is.object(x)) { # An id may need a 16th digit, where a fraction has noise.
    return(replace(sprintf("%.*g", 15L + (x %in% round(x)), x), is.na(x), NA))
  }
  x <- as.character(x)
  latin <- Encoding(x) == "latin1"
  x[latin] <- enc2utf8(x[latin])
  if (!all(validUTF8(x))) {
    refuse("input", "\"", iconv(x[!validUTF8(x)][1], "UTF-8", "UTF-8", "byte"), "\" is not UTF-8. ",
           "Name the encoding when you read the file, or convert the text with iconv().")
  }
  `Encoding<-`(x, "UTF-8")
}

joined <- function(x, separator) {
  texts <- as_text(unlist(x))
  paste(texts[!is.na(texts)], collapse = separator)
}

# The titles, and one column, of a data frame in a cell or of all those in a list.
nested_titles <- function(x) {
  if (is.data.frame(x)) names(x) else if (is.list(x)) unique(unlist(lapply(x, nested_titles)))
}
nested_column <- function(x, title) {
  if (is.data.frame(x)) .subset2(x, title) else if (is.list(x)) lapply(x, nested_column, title)
}

# Data frames within a column give a column for each path, such as "authorships.display_name".
columns_of <- function(x, title = NULL) {
  if (!is.null(titles <- nested_titles(x))) {
    inner <- lapply(titles, function(key) {
      columns_of(nested_column(x, key), paste(c(title, as_text(key)), collapse = "."))
    })
    return(c(list(), unlist(inner, recursive = FALSE)))
  }
  if (is.list(x) && !inherits(x, "POSIXlt")) {
    cells <- lapply(x, function(cell) {
      if (is.list(cell)) vapply(cell, joined, "", "|") else if (is.character(cell)) cell else
        as_text(cell)
    })
    x <- structure(as_text(unlist(cells, use.names = FALSE)), starts = cumsum(c(0, lengths(cells))))
  } else {
    x <- if (is.numeric(x) && !is.object(x)) as.double(x) else as_text(x)
  }
  stats::setNames(list(x), title)
}
