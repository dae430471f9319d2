# As in statnet, the left side of a formula is the data.
with_formula <- function(given) {
  if (inherits(given[["data"]], "formula") && "terms" %in% names(given)) {
    given[c("terms", "data")] <- list(given[["data"]], NULL)
  }
  formula <- given[["terms"]]
  if (inherits(formula, "formula") && length(formula) == 3 && is.null(given[["data"]])) {
    given$data <- eval(formula[[2]], environment(formula))
  }
  given
}

# The terms' arguments may be variables. What has no plain value is left to the library's parser.
terms_text <- function(formula) {
  if (!inherits(formula, "formula")) return(formula)
  value_of <- function(argument) {
    value <- tryCatch(eval(argument, environment(formula)), error = function(e) NULL)
    if (is.atomic(value) && length(value) > 0 && is.null(dim(value))) unname(value) else argument
  }
  settle <- function(term) {
    if (!is.call(term)) return(term)
    nests <- deparse1(term[[1]]) %in% c("+", "offset")
    as.call(c(term[[1]], lapply(as.list(term)[-1], if (nests) settle else value_of)))
  }
  deparse1(settle(formula[[length(formula)]]), control = NULL)
}

coef.tiecast_ergm <- function(object, ...) stats::setNames(object$estimate, object$name)

logLik.tiecast_ergm <- function(object, ...) {
  details <- tc_details(object)
  value <- c(details[["log_likelihood"]], NA)[1]
  free <- round(c(details[["aic"]], NA)[1] / 2 + value)
  structure(value, df = free, nobs = details[["pairs"]], class = "logLik")
}

summary.tiecast_ergm <- function(object, ...) {
  table <- cbind(coef(object), object$se, coef(object) / object$se, object$p)
  ratio <- if (tc_details(object)$model == "temporal") "t" else "z"
  colnames(table) <- c("Estimate", "Std. Error", sprintf(c("%s value", "Pr(>|%s|)"), ratio))
  parts <- c(tc_details(object)[c("formula", "estimator")], aic = stats::AIC(object))
  structure(c(parts, list(coefficients = table)), class = "summary.tiecast_ergm")
}

print.summary.tiecast_ergm <- function(x, ...) {
  cat("Formula: ", x$formula, "\nEstimator: ", x$estimator, "\n\n", sep = "")
  stats::printCoefmat(x$coefficients, ...)
  cat("\nAIC:", format(x$aic), "\n")
  invisible(x)
}
