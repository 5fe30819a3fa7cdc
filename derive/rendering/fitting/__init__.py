"""Fitting a document to the page, decided once for every format."""
