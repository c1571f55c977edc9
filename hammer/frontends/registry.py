"""The table of front-ends. `hammer connect` and `python -m hammer.frontends` both read it."""

from hammer.frontends import coq, hol4, isabelle, lean, why3

FRONT_ENDS = {
    "coq": coq.FRONT_END,
    "why3": why3.FRONT_END,
    "isabelle": isabelle.FRONT_END,
    "lean": lean.FRONT_END,
    "hol4": hol4.FRONT_END,
}
DIALECTS = {
    dialect.name: dialect for each in FRONT_ENDS.values() for dialect in each.slots.values()
}
