"""A class's results, gathered from codes and spreadsheets."""
