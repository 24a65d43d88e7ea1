"""Writes references.json: values from mpmath, by methods that the crate does not use."""

import json
from pathlib import Path
from typing import Any

import mpmath as mp

mp.mp.dps = 40
RHOS = [0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 1]


def chi_square_upper(x: Any, df: Any) -> Any:
    return mp.gammainc(mp.mpf(df) / 2, mp.mpf(x) / 2, mp.inf, regularized=True)


def f_upper(f: Any, df1: Any, df2: Any) -> Any:
    return mp.betainc(mp.mpf(df2) / 2, mp.mpf(df1) / 2, 0, df2 / (df2 + df1 * mp.mpf(f)), regularized=True)


def union_in_plane(forms: list[Any], levels: list[Any]) -> Any:
    """P(u'Fu > level for some F), u being standard normal in the plane: an integral over the angle."""
    scaled = [form / level for form, level in zip(forms, levels)]

    def beyond(angle: Any) -> Any:
        c, s = mp.cos(angle), mp.sin(angle)
        return mp.exp(-0.5 / max(f[0, 0] * c * c + 2 * f[0, 1] * c * s + f[1, 1] * s * s for f in scaled))

    cuts = list(mp.linspace(-mp.pi / 2, mp.pi / 2, 41))
    for i, first in enumerate(scaled):
        for d in (first - second for second in scaled[:i]):
            square = d[0, 1] ** 2 - d[0, 0] * d[1, 1]
            if square > 0:
                cuts += [mp.atan((sign * mp.sqrt(square) - d[0, 1]) / d[1, 1]) for sign in (1, -1)]
    cuts.sort()
    size = max(beyond(cut) for cut in cuts)
    return size * mp.quad(lambda angle: beyond(angle) / size, cuts, method="gauss-legendre") / mp.pi


def ln_least_p_in_plane(forms: list[Any], u: Any) -> float:
    """The chance that the least p of these quadratic forms is as small as at u."""
    statistics = [(u.T * form * u)[0] for form in forms]
    least = mp.log(min(union_in_plane([form], [q]) for form, q in zip(forms, statistics)))
    levels = [
        mp.findroot(lambda q: mp.log(union_in_plane([form], [q])) - least, (start, 1.01 * start), tol=1e-24)
        for form, start in zip(forms, statistics)
    ]
    return float(mp.log(union_in_plane(forms, levels)))


def skat_o(covariance: list[float], scores: list[float], rhos: list[float]) -> dict[str, Any]:
    lower = mp.cholesky(mp.matrix([covariance[:2], covariance[2:]]))
    forms = [lower.T * ((1 - mp.mpf(rho)) * mp.eye(2) + rho * mp.ones(2)) * lower for rho in rhos]
    ln_p = ln_least_p_in_plane(forms, mp.lu_solve(lower, mp.matrix(scores)))
    return {"covariance": covariance, "scores": scores, "rhos": rhos, "lnP": ln_p}


def meta_usat(eigenvalues: list[float], coordinates: list[float]) -> dict[str, Any]:
    forms = [mp.diag([omega + (1 - omega) * value for value in eigenvalues]) for omega in mp.linspace(0, 1, 11)]
    u = mp.matrix([z / mp.sqrt(value) for z, value in zip(coordinates, eigenvalues)])
    return {"eigenvalues": eigenvalues, "coordinates": coordinates, "lnP": ln_least_p_in_plane(forms, u)}


def equicorrelated_maximum(size: int, r: float, threshold: float) -> list[float]:
    """Given their common part, the variables are independent."""

    def some_beyond(y: Any) -> Any:
        one = sum(mp.ncdf((sign * mp.sqrt(r) * y - threshold) / mp.sqrt(1 - r)) for sign in (1, -1))
        return mp.npdf(y) * -mp.expm1(size * mp.log1p(-min(one, 1))) / mp.ncdf(-threshold)

    ratio = mp.quad(some_beyond, mp.linspace(0, threshold + 8, 200), method="gauss-legendre")
    return [size, r, threshold, float(mp.log(2 * ratio * mp.ncdf(-threshold)))]


references: dict[str, list[Any]] = {
    "normal": [[z, float(mp.log(mp.ncdf(-z)))] for z in (-8, -1, 0.1, 2, 10, 29.9, 30.1, 40, 1e3, 1e6)],
    "chiSquare": [
        [df * ratio, df, float(mp.log(chi_square_upper(df * ratio, df)))]
        for df in (0.5, 1, 7, 41, 5000)
        for ratio in (0.875, 1, 1.125, 3, 1000)
    ],
    "f": [
        [f, df1, df2, float(mp.log(f_upper(f, df1, df2)))]
        for df1, df2 in ((1, 1), (1, 18), (3, 2.5), (25, 974), (1, 20000), (200, 5))
        for f in (0.25, 1, 4, 900, 1e12)
    ],
}
mp.mp.dps = 20
references["skatO"] = [
    skat_o([1, 0.3, 0.3, 2], [0.4, -0.2], RHOS),
    skat_o([1, 0.3, 0.3, 2], [2.5, 3], RHOS),
    skat_o([1, -0.8, -0.8, 1], [4, -1], RHOS),
    skat_o([4, 1.9, 1.9, 1], [9, 6], RHOS),
    skat_o([1, 0, 0, 1], [5, -4], [0, 0.3, 0.9]),
    skat_o([1, 0.5, 0.5, 3], [40, 10], RHOS),
]
references["metaUsat"] = [
    meta_usat([1.4, 0.6], [0.5, 0.7]),
    meta_usat([1.9, 0.1], [4, 0.3]),
    meta_usat([1.9, 0.1], [3, 2]),
    meta_usat([1.5, 0.5], [50, 8]),
]
references["maximum"] = [
    equicorrelated_maximum(size, r, threshold)
    for size, r in ((2, 0.9), (11, 0.5), (40, 0.999))
    for threshold in (0.5, 2.5, 6, 45)
]
Path(__file__).with_name("references.json").write_text(json.dumps(references))
