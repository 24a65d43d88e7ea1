#use spectrum
def solve_equations(information, target):
    """Solves information @ x = target, where the information may be singular."""
    unit = np.array([1 / np.sqrt(entry) if entry > 0 else 0 for entry in np.diag(information)])
    e = spectrum(information * np.outer(unit, unit))
    G = inverse(e) * np.outer(unit, unit)
    x = G @ target
    return Record(x=x, se=np.sqrt(np.diag(G)), determined=e.determined, explained=x @ target, rank=len(e.values))
