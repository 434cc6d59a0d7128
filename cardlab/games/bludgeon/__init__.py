"""Bludgeon: get close to 13 without reaching it, and bet points on being closest."""
