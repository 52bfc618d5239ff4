from watchtower.evidence.wording import percent

__all__ = ["percent"]
