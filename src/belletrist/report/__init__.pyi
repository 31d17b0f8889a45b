from .manuscript import manuscript_page as manuscript_page
from .manuscript import manuscript_summary as manuscript_summary
from .success import success_page as success_page
