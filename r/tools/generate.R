# Writes a function and a help page for each command, from the library's declarations.
routines <- getDLLRegisteredRoutines(dyn.load("src/tiecast.so"))$.Call
commands <- jsonlite::parse_json(.Call(routines$declarations))
objects <- c(
  data = "Paths, a data frame, a graph or a matrix, or a list of them: see \\link{tiecast}.",
  table = "A path or a data frame.", authors = "A path or a vector of names.",
  model = "A path, or the result of \\code{\\link{tc_fit}}."
)
escaped <- function(text) gsub("([\\\\%{}])", "\\\\\\1", text)
keyword_of <- function(option) if (option$positional) "data" else chartr("-", "_", option$name)
call_text <- function(name, values) deparse(as.call(c(as.name(name), values)), 65)

item <- function(option, keyword) {
  facts <- c(option$range, paste("by default", option$default)[nzchar(option$default)])
  facts <- paste(c(facts[nzchar(facts)], "one or several"[option$many]), collapse = "; ")
  text <- escaped(paste0(option$help, paste0(" (", facts, ")")[nzchar(facts)], "."))
  paste0("\\item{", keyword, "}{", text, " ", objects[names(objects) == option$content], "}")
}

example <- function(arguments, options, name) {
  used <- Filter(function(option) option$name %in% names(arguments), options)
  values <- lapply(used, function(option) {
    texts <- unlist(arguments[[option$name]])
    switch(option$kind, flag = TRUE, texts,
      whole = , real = as.numeric(unlist(strsplit(texts, ",")))
    )
  })
  escaped(call_text(name, values))
}

code <- "# tools/generate.R writes this file when the package is installed.\ndeclared <- list()"
for (command in names(commands)) {
  name <- paste0("tc_", command)
  options <- commands[[command]]$options
  names(options) <- vapply(options, keyword_of, "")
  options <- options[order(match(names(options), c("data", "terms", "method", "text", "papers")))]
  defaults <- c(lapply(options, function(option) if (option$kind == "flag") FALSE), quiet = FALSE)
  body <- call("run", command, quote(as.list(environment())))
  kept <- lapply(options, `[`, c("name", "kind", "content", "placeholder"))
  code <- c(code, deparse(call("<-", call("[[", quote(declared), command), kept)),
            paste(name, "<-"), deparse(as.function(c(defaults, body))))
  title <- escaped(commands[[command]]$summary)
  examples <- unique(lapply(commands[[command]]$examples, example, options, name))
  writeLines(useBytes = TRUE, con = sprintf("man/%s.Rd", name), c(
    sprintf("\\name{%s}\n\\alias{%1$s}\n\\title{%s}", name, title),
    sprintf("\\description{%s. This is the command \\code{tiecast %s}.}", title, command),
    "\\usage{", call_text(name, defaults), "}\n\\arguments{",
    mapply(item, options, names(options)), "\\item{quiet}{Show no notes and no progress.}\n}",
    "\\value{A data frame. \\code{\\link{tc_tables}} and its siblings give the rest.}",
    "\\examples{\\dontrun{", unlist(examples), "}}"
  ))
}
writeLines(code, "R/commands.R")
