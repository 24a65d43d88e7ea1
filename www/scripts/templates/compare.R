compare <- function(quantity, here, labels = "", theirs = sumstep[[quantity]]) {
  cat(sprintf("%-26s %17.10g %17.10g  %s\n", quantity, as.numeric(here), as.numeric(theirs), labels), sep = "")
}
cat(sprintf("%-26s %17s %17s\n", "", "R", "Sumstep"))
