\name{tiecast}
\alias{tiecast}
\alias{tiecast-package}
\title{Forecast who will work with whom}
\description{Each command of tiecast is a function, such as \code{\link{tc_predict}},
  \code{\link{tc_evaluate}} and \code{\link{tc_ergm}}. Start with \code{vignette("tiecast")}.}
\section{Data}{
  \code{data} takes paths, data frames (also with list columns, or from bibliometrix or openalexR),
  graphs of igraph and network, and matrices. A bipartite graph, or a matrix of authors by papers,
  needs \code{two_mode = TRUE}. \code{tc_ergm} also takes a formula, \code{data ~ terms}, and its
  result has \code{summary}, \code{coef}, \code{logLik} and \code{AIC}.}
\section{Conditions}{
  Notes are messages. Errors have the class \code{tiecast_error}, and also
  \code{tiecast_usage_error}, \code{tiecast_input_error} or \code{tiecast_fit_error}.
  Progress shows in interactive sessions, or as the option \code{tiecast.progress} says.}
