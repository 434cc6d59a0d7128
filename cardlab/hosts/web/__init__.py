"""The page frame, scripts and styles that the app and a static site share."""
