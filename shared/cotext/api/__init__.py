"""Request and response types: the one definition that services, gateway and client share."""
