from .assessment import Assessment as Assessment
from .assessment import assess as assess
from .review import Review as Review
from .review import review_manuscript as review_manuscript
