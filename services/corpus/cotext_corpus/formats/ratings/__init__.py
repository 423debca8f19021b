"""The steps from a table of ratings to its raters and items. Use them through `rating_sheets`."""
