#use density
labels <- sapply(cohorts, `[[`, "name")
quadratic_forms <- colSums(whitened(beta)^2)
compare("cohorts.quadraticForm", quadratic_forms, labels)
compare("cohorts.logDeterminant", log_determinants, labels)
compare("cohorts.logLikelihood", -(ranks * log(2 * pi) + log_determinants + quadratic_forms) / 2, labels)
compare("logLikelihood", log_likelihood(beta))
