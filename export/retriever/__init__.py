"""The retriever: its bi-encoder, and the fusion of its scores with the word index."""
