from refuso.settings.values import Settings

__all__ = ["Settings"]
