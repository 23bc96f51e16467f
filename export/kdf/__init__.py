"""KDF, the model that tags columns."""
