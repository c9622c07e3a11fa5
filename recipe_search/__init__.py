"""Recipe search by meaning, and what a recipe means for a diet.

Each name is imported when it is first used, so that a command loads only what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
