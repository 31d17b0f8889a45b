from .evaluation import cross_validate as cross_validate
from .evaluation import paired_gain as paired_gain
from .evaluation import score_row as score_row
from .folds import linked_groups as linked_groups
from .folds import repeated_splits as repeated_splits
