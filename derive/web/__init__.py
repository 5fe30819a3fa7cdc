"""The page in the browser. The server only passes requests on: workers do the mathematics."""
