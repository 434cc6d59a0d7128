"""What shows screens in a browser: Jupyter, Voila and Pyodide, and what they share."""
