#use regression
def ranking(rows):
    """Strongest first: by p, then by t where p has underflowed. On a tie, the first."""
    return np.lexsort([-abs(rows[:, 0] / rows[:, 1]).round(9), np.float32(np.log(rows[:, 2] + 1e-300))])

selected, seen = [], []
while set(selected) not in seen and len(seen) < 200 and (d.n is None or d.n.min() > len(selected) + 2):
    seen.append(set(selected))
    rows = conditional(selected)
    if selected and collinearity < 1:
        r = d.R[selected]
        rows[(r * np.linalg.solve(r[:, selected], r)).sum(0) > collinearity] = np.nan
    best = ranking(rows)[0]
    if not rows[best, 2] < threshold:
        break
    selected.append(best)
    while selected and not all(joint(selected)[:, 2] < threshold):
        del selected[ranking(joint(selected))[-1]]

labels = [variants[j] for j in selected]
if selected:
    estimates, se, p = joint(selected).T
    compare("joint.estimates", estimates, labels)
    compare("joint.se", se, labels)
    compare("joint.p", p, labels)
print("\nSelected here:", ", ".join(labels))
print("By Sumstep:   ", ", ".join(sumstep_selected))
