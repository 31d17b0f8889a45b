"""Roget, lexicons, word vectors and the sentence encoder, each loaded once."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
