from .sets import FeatureOptions as FeatureOptions
from .sets import extract_features as extract_features
from .sets import iter_features as iter_features
from .transformers import BookFeatures as BookFeatures
