from .encoder import Encoder as Encoder
from .encoder import load_encoder as load_encoder
from .roget import load_roget as load_roget
