"""Sheets, zips and stored records."""
