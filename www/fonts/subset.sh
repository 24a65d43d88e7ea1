#!/bin/sh
# Remakes sumstep-math.woff2 from STIX Two Math (see OFL.txt). Needs npm, and `pip install fonttools brotli`.
set -eu
cd "$(dirname "$0")"
source=$(mktemp -d)
trap 'rm -r "$source"' EXIT
(cd "$source" && tar xzf "$(npm pack --silent @fontsource/stix-two-math@5.3.0)")

# Only what the formulas use, since the font is part of the embed.
ascii=20,28,29,2B-39,3C-3E,41-43,45,46,4B,4D,4F,52-54,5B,5D,61-7A,7C,A0
italic_latin=1D434-1D467,210E
italic_greek=1D6FD,1D6FE,1D706,1D707,1D708,1D70B,1D70C,1D70F,1D712,1D714
bold=1D483-1D485,1D488,1D48F,1D491,1D494-1D49B,1D737,1D738,1D740,1D741,1D7CE,1D7CF
upright_greek=39B,3A3,3A6
superscripts=B2,B3,B9,2070,2074-2079,207B
accents=2C6,2DC
signs=B7,D7,2026,2113,2211,2212,2218,221A,223C,2264,2265

python3 - "$source/package/files/stix-two-math-latin-400-normal.woff2" "$source/adjusted.ttf" <<'END'
import sys
from fontTools.ttLib import TTFont

font = TTFont(sys.argv[1], recalcTimestamp=False)
table = font["MATH"].table
# Browsers hang scripts from the ink of a single letter, which TeX does not. These keep μ₁ level with u₁.
table.MathConstants.SubscriptBaselineDropMin.Value = 0
table.MathConstants.SuperscriptBaselineDropMax.Value = 330
# Of a bracket's thirteen sizes, every other one is enough. A slash is never stretched.
for name, sizes in zip(table.MathVariants.VertGlyphCoverage.glyphs, table.MathVariants.VertGlyphConstruction):
    if name == "slash" or sizes.VariantCount > 8:
        sizes.MathGlyphVariantRecord = sizes.MathGlyphVariantRecord[:: 9 if name == "slash" else 2]
font.flavor = None
font.save(sys.argv[2])
END

pyftsubset "$source/adjusted.ttf" \
  --unicodes="$ascii,$italic_latin,$italic_greek,$bold,$upright_greek,$superscripts,$accents,$signs" \
  --layout-features='' --no-hinting --desubroutinize --name-IDs=0,1,2,13,14 \
  --flavor=woff2 --output-file=sumstep-math.woff2
