"""What /docs needs so that its sample bodies run as they are."""

from msgspec import Meta

LEFT_OUT = Meta(examples=[None])
"""For an optional field. Without an example, /docs makes one up, such as "string" or 0."""
