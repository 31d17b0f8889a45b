from .cache import CacheInfo as CacheInfo
from .cache import cache_info as cache_info
from .cache import clear_cache as clear_cache
from .mapping import parallel_map as parallel_map
from .settings import execution as execution
