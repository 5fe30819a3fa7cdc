"""A trace becomes a document through templates; a document becomes a page in each format."""
