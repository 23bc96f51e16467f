"""Invented business tables. Their labels come from how they are made, so they are model-labelled."""
