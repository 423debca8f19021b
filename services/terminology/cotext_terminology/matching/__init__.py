"""Finding the terms of a termbase in German and Italian text."""
