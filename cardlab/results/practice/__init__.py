"""Practise my mistakes."""
