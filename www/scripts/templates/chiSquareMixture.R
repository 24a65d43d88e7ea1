#use mixture
compare("p", exp(log_mixture_p(q, weights)))
