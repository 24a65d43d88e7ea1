#use mixture
compare("p", np.exp(log_mixture_p(q, weights)))
