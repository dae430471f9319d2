\name{results}
\alias{tc_tables}
\alias{tc_details}
\alias{tc_notes}
\alias{tc_figures}
\title{The other parts of a result}
\description{A result is its command's first table. These functions give the rest.}
\usage{
tc_tables(x)
tc_details(x)
tc_notes(x)
tc_figures(x, name = NULL, quiet = FALSE)
}
\arguments{
  \item{x}{The result of a command, such as \code{\link{tc_predict}}.}
  \item{name}{The figures to keep; by default all.}
  \item{quiet}{Show no notes and no progress.}
}
\value{In turn: a list of data frames; the list that the command prints with \code{--json}; the
  notes; and a data frame of figures in SVG, which prints to the viewer or into R Markdown.}
\examples{
found <- tc_describe(tc_generate(200))
tc_tables(found)$hubs
tc_figures(found)$name
}
