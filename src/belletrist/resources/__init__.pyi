from .encoder import Encoder as Encoder
from .encoder import load_encoder as load_encoder
from .roget import load_roget as load_roget
from .vectors import load_global_vectors as load_global_vectors
