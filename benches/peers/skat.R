# Times SKAT-O in the package SKAT, by its entry for scores and their covariance, which MetaSKAT calls too.
suppressMessages(library(SKAT))
rhos <- c(0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 1)
requests <- file("stdin", "r")

while (length(request <- readLines(requests, 1))) {
  words <- regmatches(request, regexec("(\\d+) \\S+ (.*)", request))[[1]]
  count <- as.integer(words[2])
  if (count == 0) {
    numbers <- readBin(words[3], "double", file.size(words[3]) / 8)
    m <- floor(sqrt(length(numbers)))
    scores <- numbers[1:m]
    covariance <- matrix(numbers[-(1:m)], m)
  }
  p <- 0
  start <- Sys.time()
  for (i in seq_len(count)) p <- SKAT:::SKAT_META_Optimal(scores, covariance, rhos, "optimal.adj", NULL)$p.value
  cat(sprintf('{"ms": %f, "answer": [%.17g]}\n', 1000 * as.numeric(Sys.time() - start, units = "secs"), p))
  flush(stdout())
}
