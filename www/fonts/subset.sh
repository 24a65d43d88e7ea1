#!/bin/sh
# Remakes sumstep-math.woff2 from STIX Two Math (see OFL.txt). Needs npm, and `pip install fonttools brotli`.
set -eu
cd "$(dirname "$0")"
source=$(mktemp -d)
trap 'rm -r "$source"' EXIT
(cd "$source" && tar xzf "$(npm pack --silent @fontsource/stix-two-math@5.3.0)")

ascii=20-7E,A0
italic_latin=1D434-1D467,210E
italic_greek=1D6FC-1D714,1D719,1D6E4,1D6E5,1D6E9,1D6EC,1D6F1,1D6F4,1D6F7,1D6F9,1D6FA
bold=1D482-1D49B,1D736-1D74E,1D7CE-1D7CF
upright_greek=391-3A9,3B1-3C9
superscripts=B2,B3,B9,2070,2074-2079,207B
accents=AF,2C6,2DC,302-304,203E
signs=B1,B7,BD,D7,2016,2026,2032,2061-2063,2113,2192,2211,2212,2218,221A,221E,2223,223C,2248,2260,2264,2265,22A4,22C5

pyftsubset "$source/package/files/stix-two-math-latin-400-normal.woff2" \
  --unicodes="$ascii,$italic_latin,$italic_greek,$bold,$upright_greek,$superscripts,$accents,$signs" \
  --layout-features='' --no-hinting --desubroutinize --name-IDs=0,1,2,13,14 \
  --flavor=woff2 --output-file=sumstep-math.woff2

# Browsers hang scripts from the ink of a single letter, which TeX does not. These keep μ₁ level with u₁.
python3 - <<'END'
from fontTools.ttLib import TTFont

font = TTFont("sumstep-math.woff2", recalcTimestamp=False)
constants = font["MATH"].table.MathConstants
constants.SubscriptBaselineDropMin.Value = 0
constants.SuperscriptBaselineDropMax.Value = 330
font.save("sumstep-math.woff2")
END
