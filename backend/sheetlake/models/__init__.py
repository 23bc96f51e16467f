"""ONNX sessions for the retriever, the reader and KDF, and their shipped weights."""
