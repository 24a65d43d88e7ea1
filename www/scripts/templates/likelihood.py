#use density
labels = [d.name for d in cohorts]
quadratic_forms = (whitened(beta) ** 2).sum(0)
compare("cohorts.quadraticForm", quadratic_forms, labels)
compare("cohorts.logDeterminant", log_determinants, labels)
compare("cohorts.logLikelihood", -(ranks * np.log(2 * np.pi) + log_determinants + quadratic_forms) / 2, labels)
compare("logLikelihood", log_likelihood(beta))
