from .app import create_app as create_app
from .server import serve as serve
from .settings import Limits as Limits
from .settings import Settings as Settings
