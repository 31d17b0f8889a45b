from .linking.linker import Linker as Linker
from .linking.linker import Mention as Mention
from .linking.linker import link_posts as link_posts
from .linking.linker import link_text as link_text
from .linking.scoring import evaluate_links as evaluate_links
