"""PyTorch models, their training, and their export to ONNX. Only this package imports torch."""
