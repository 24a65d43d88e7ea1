X = np.column_stack([np.ones(len(outcome)), predictors])
#if logistic

def climb(free):
#if firth
    """Firth's penalised likelihood, at its maximum over the free coefficients. The others stay 0."""
#else
    """The maximum of the likelihood, by Newton's method."""
#end
    beta, Z = np.zeros(len(terms)), X[:, free]
    for _ in range(1000):
        p = special.expit(X @ beta)
        information = X.T * (p * (1 - p)) @ X
#if firth
        leverage = p * (1 - p) * (X @ np.linalg.inv(information) * X).sum(1)
        step = np.linalg.solve(Z.T * (p * (1 - p) * (1 + leverage)) @ Z, Z.T @ (outcome - p + leverage * (0.5 - p)))
#else
        step = np.linalg.solve(information, Z.T @ (outcome - p))
#end
        if abs(Z @ step).max() < 1e-10:
            break
        beta[free] += step / max(1, abs(Z @ step).max() / 2)
#if firth
    height = stats.bernoulli.logpmf(outcome, p).sum() + np.linalg.slogdet(information)[1] / 2
    return Record(beta=beta, se=np.sqrt(np.diag(np.linalg.inv(information))), height=height)
#else
    return Record(beta=beta, se=np.sqrt(np.diag(np.linalg.inv(information))))
#end

every = np.arange(len(terms))
best = climb(every)
compare("estimates", best.beta, terms)
compare("se", best.se, terms)
#if firth
# With a coefficient held at 0 there can be a second, higher peak. Sumstep looks for it, and this script does not.
compare("p", [stats.chi2.sf(2 * (best.height - climb(every != j).height), 1) for j in every], terms)
# Where R's glm() stops under separation is shown by the R script alone.
#else
compare("p", 2 * stats.norm.sf(abs(best.beta / best.se)), terms)
#end
#else
solver = np.linalg.pinv(X)
beta, df = solver @ outcome, len(outcome) - len(terms)
se = np.sqrt((solver**2).sum(1) * ((outcome - X @ beta) ** 2).sum() / df)
compare("estimates", beta, terms)
compare("se", se, terms)
compare("p", 2 * stats.t.sf(abs(beta / se), df), terms)
#end
