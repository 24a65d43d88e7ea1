def compare(quantity, here, labels=(), theirs=None):
    pairs = zip_longest(np.ravel(here), sumstep[quantity] if theirs is None else theirs, fillvalue=np.nan)
    for (own, other), label in zip(pairs, chain(labels, repeat(""))):
        print(f"{quantity:26} {own:17.10g} {other:17.10g}  {label}")

print(f"{'':26} {'Python':>17} {'Sumstep':>17}")
