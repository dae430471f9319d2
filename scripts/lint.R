# Runs lintr on all R code, as .lintr says.
files <- system2("git", c("ls-files", shQuote(c("*.R", "*.Rmd"))), stdout = TRUE)
options(lintr.linter_file = normalizePath(".lintr"))
found <- unlist(lapply(files, lintr::lint), recursive = FALSE)
for (each in found) print(each)
quit(status = length(found) > 0)
