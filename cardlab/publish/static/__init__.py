"""`cardlab publish --static`: a folder of files whose Python runs in the visitor's browser."""
