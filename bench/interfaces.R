# Times the jobs of a JSON file through the R package: interfaces.R LIBRARY JOBS THREADS
arguments <- commandArgs(trailingOnly = TRUE)
package <- loadNamespace("tiecast", lib.loc = arguments[1])
common <- list(threads = as.integer(arguments[3]), quiet = TRUE)

time_job <- function(job) {
  call <- getExportedValue(package, paste0("tc_", job$command))
  start <- Sys.time()
  result <- try(do.call(call, c(job$keywords, common)), silent = TRUE)
  list(seconds = as.numeric(Sys.time() - start, units = "secs"),
       refused = inherits(result, "try-error"))
}

cat(jsonlite::toJSON(lapply(jsonlite::read_json(arguments[2]), time_job), auto_unbox = TRUE))
