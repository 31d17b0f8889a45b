from .building import build_catalogue as build_catalogue
from .store import Catalogue as Catalogue
from .store import Work as Work
from .store import open_catalogue as open_catalogue
