"""What every screen is made of: nodes, form controls, charts, numbers and wording."""
