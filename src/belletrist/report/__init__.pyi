from .clusters import cluster_figures as cluster_figures
from .clusters import cluster_page as cluster_page
from .manuscript import manuscript_page as manuscript_page
from .manuscript import manuscript_summary as manuscript_summary
from .success import success_page as success_page
