"""Colours that colour-blind readers can tell apart, shared by every figure."""

INK = "#22201c"
MUTED = "#6b655a"
RULE = "#ddd6c8"
FOR = "#1f6f8b"
AGAINST = "#c0562b"
# Okabe and Ito's palette, then Paul Tol's muted one.
SERIES = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#332288", "#882255", "#999933", "#44aa99", "#117733", "#777777"),
)
